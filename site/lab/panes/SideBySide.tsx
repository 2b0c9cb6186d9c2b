import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { alignRuns, type Recording } from '#src/lab/trace/compare.ts';
import { RowText } from '../inspector/RowText.tsx';
import { useLang, wordsFor } from '../words.ts';

const useWords = wordsFor({
  en: {
    first: 'First difference',
    same: 'The two runs took the same steps.',
    more: (n: number) => `${n} more steps are not shown.`,
  },
  zh: {
    first: '第一处不同',
    same: '两次运行的每一步都相同。',
    more: (n: number) => `还有 ${n} 步没有显示。`,
  },
});

const MAX_PAIRS = 300;

export function SideBySide({
  left,
  right,
  heads,
}: {
  left: Recording;
  right: Recording;
  heads: string[];
}): JSX.Element {
  const [words, lang] = [useWords(), useLang()];
  const pairs = useMemo(() => alignRuns(left, right, lang), [left, right]);
  const first = pairs.findIndex(({ isSame }) => !isSame);
  const start = Math.max(0, first - MAX_PAIRS / 2);
  const shown = pairs.slice(start, start + MAX_PAIRS);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const row = box.current?.querySelector<HTMLElement>('[data-first]');
    box.current?.scrollTo(0, (row?.offsetTop ?? 0) - 90);
  }, [pairs]);

  return (
    <div ref={box} class="side-by-side" data-testid="comparison" tabIndex={0}>
      {first < 0 && <p class="empty">{words.same}</p>}
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((pair, i) => (
            <tr
              data-same={pair.isSame}
              data-first={start + i === first ? '' : undefined}
            >
              {[pair.left, pair.right].map((row, side) => (
                <td data-tone={row?.tone}>
                  {start + i === first && (
                    <b class="first">{side === 0 ? words.first : '\u00a0'}</b>
                  )}
                  {row && <RowText row={row} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {pairs.length > shown.length && (
        <p class="empty">{words.more(pairs.length - shown.length)}</p>
      )}
    </div>
  );
}
