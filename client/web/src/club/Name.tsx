// A member's name on one line. If it is cut short, the "(2)" that tells namesakes apart stays.
export function Name({ children: name }: { children: string }) {
  const number = / \(\d+\)$/.exec(name)?.[0] ?? "";
  return (
    <span class="name">
      <bdi class="one-line">{name.slice(0, name.length - number.length)}</bdi>
      {number && <span>{number}</span>}
    </span>
  );
}
