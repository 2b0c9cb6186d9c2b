import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { wordsFor } from '../words.ts';

const useWords = wordsFor({
  en: { more: (n: number) => `Show more (${n} characters left)` },
  zh: { more: (n: number) => `显示更多（还有 ${n} 个字符）` },
});

export function LongText({ text }: { text: string }): JSX.Element {
  const words = useWords();
  const shown = useSignal(2000);
  const left = text.length - shown.value;
  return (
    <>
      <pre>{text.slice(0, shown.value)}</pre>
      {left > 0 && (
        <button class="link" onClick={() => (shown.value *= 10)}>
          {words.more(left)}
        </button>
      )}
    </>
  );
}
