import { useEffect, useState } from 'preact/hooks';

/** As in the styles: below this, the lesson and the lab are two tabs. */
const NARROW = '(width < 60rem)';

export const isNarrow = (): boolean => matchMedia(NARROW).matches;

export const wantsLessMotion = (): boolean =>
  matchMedia('(prefers-reduced-motion: reduce)').matches;

export function useIsNarrow(): boolean {
  const [value, setValue] = useState(isNarrow);
  useEffect(() => {
    const query = matchMedia(NARROW);
    query.onchange = () => setValue(query.matches);
    return () => (query.onchange = null);
  }, []);
  return value;
}
