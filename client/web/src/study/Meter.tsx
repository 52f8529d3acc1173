// How far along a series one is.
export function Meter({ label, at, of }: { label: string; at: number; of: number }) {
  return (
    <div class="meter">
      <p class="eyebrow">{label}</p>
      <div aria-hidden="true">
        {Array.from({ length: of }, (_, index) => (
          <i key={index} class={index < at ? "reached" : undefined} />
        ))}
      </div>
    </div>
  );
}
