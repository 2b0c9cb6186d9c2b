const KEYS = {
  across: ['ArrowLeft', 'ArrowRight'],
  down: ['ArrowUp', 'ArrowDown'],
};

/** The place in a list that an arrow, Home or End leads to. Other keys are left alone. */
export function placeAfter(
  event: KeyboardEvent,
  way: keyof typeof KEYS,
  { at, count }: { at: number; count: number },
): number | undefined {
  const key = [...KEYS[way], 'Home', 'End'].indexOf(event.key);
  const place = [at - 1, at + 1, 0, count - 1][key];
  if (place === undefined || event.altKey || event.metaKey) return undefined;
  event.preventDefault();
  // A row of tabs goes round; a list has ends.
  if (way === 'across') return (place + count) % count;
  return Math.min(Math.max(place, 0), count - 1);
}
