import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { PlaceLink } from './PlaceLink.tsx';
import { Rich } from './Rich.tsx';
import { useLab } from './state/lab.ts';
import { wordsFor } from './words.ts';

const useWords = wordsFor({
  en: {
    console: 'Console',
    skipped: (n: number) => `(${n} earlier lines are not shown)`,
  },
  zh: {
    console: '控制台',
    skipped: (n: number) => `（之前的 ${n} 行没有显示）`,
  },
});

/** What the reader's code logged, and why the run ended if it went wrong. */
export function Console(): JSX.Element | null {
  const { running, lang, view } = useLab();
  const words = useWords();
  const { lines, skipped } = running.logs.value;
  const problem = running.ending.value?.problem;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const last = box.current?.lastElementChild as HTMLElement | null;
    box.current?.scrollTo(0, last?.offsetTop ?? 0);
  }, [lines, problem]);

  if (lines.length === 0 && !problem) return null;
  return (
    <div
      ref={box}
      class="console"
      data-testid="console"
      role="group"
      aria-label={words.console}
      tabIndex={0}
    >
      {skipped > 0 && <p class="muted">{words.skipped(skipped)}</p>}
      {lines.map(({ level, text, place }) => (
        <p data-level={level}>
          <PlaceLink place={place} />
          {String(text)}
        </p>
      ))}
      {problem && (
        <p class="problem" data-testid="problem">
          {!view.demo.value && <PlaceLink place={problem.place} />}
          <Rich text={String(problem.text[lang])} />
        </p>
      )}
    </div>
  );
}
