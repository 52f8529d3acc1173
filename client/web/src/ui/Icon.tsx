// Line icons on a 24-unit grid, and the buttons that carry them.
import type { ComponentChildren } from "preact";

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const SPEAKER = "M4 10v4h3l5 4V6l-5 4z";

const PATHS = {
  analyse: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  computer: "M5 8h14v11H5zM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  draw: "M5 9h14M5 15h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  first: "M7 6v12M17 6l-6 6 6 6",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  friend: `${ring(9, 8, 3.5)}M2.5 20a6.5 6.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 14.5a6.5 6.5 0 0 1 3 5.5`,
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  latest: "M17 6v12M7 6l6 6-6 6",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  more: ring(5, 12, 1) + ring(12, 12, 1) + ring(19, 12, 1),
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  next: "M9 6l6 6-6 6",
  open: "M3 19V5h6l2 3h10v11z",
  play: "M7 4l13 8-13 8z",
  previous: "M15 6l-6 6 6 6",
  resign: "M6 21V4h13l-3 4.5 3 4.5H6",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${ring(15, 7, 2.5)}${ring(9, 17, 2.5)}`,
  sound: `${SPEAKER}M16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12`,
  takeback: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  children?: ComponentChildren;
}

// Both use aria-disabled: a button that turned `disabled` under the keyboard would lose the focus.

export function IconButton({ icon, label, disabled, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button ${icon}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

/** An icon over its label, for the row of tools under a game. */
export function Tool({ icon, label, disabled, onClick, children }: ButtonProps) {
  return (
    <button
      type="button"
      class="tool"
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
      {label}
      {children}
    </button>
  );
}

export function ToolLink(props: { icon: IconName; label: string; href: string; file?: string }) {
  return (
    <a class="tool" href={props.href} download={props.file}>
      <Icon name={props.icon} />
      {props.label}
    </a>
  );
}
