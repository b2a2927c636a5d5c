/** A share from 0 to 1, for the eye. The number goes beside it. */
export function Bar({ share, color }: { share: number; color?: string }) {
  return (
    <span class="bar">
      <span style={{ width: `${100 * share}%`, background: color }} />
    </span>
  );
}
