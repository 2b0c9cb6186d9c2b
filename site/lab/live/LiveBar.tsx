import type { JSX } from 'preact';
import { useLab } from '../state/lab.ts';
import { wordsFor } from '../words.ts';

const useWords = wordsFor({
  en: {
    live: 'Live',
    spent: (calls: number, cap: number, input: string, output: string) =>
      `${calls} of ${cap} calls, ${input} tokens in, ${output} out`,
    leave: 'Back to the script',
  },
  zh: {
    live: '真实模型',
    spent: (calls: number, cap: number, input: string, output: string) =>
      `已调用 ${calls} / ${cap} 次，输入 ${input} token，输出 ${output}`,
    leave: '换回脚本模型',
  },
});

/** Always in sight while a real model is on, with what the run has spent. */
export function LiveBar(): JSX.Element | null {
  const { live, running } = useLab();
  const words = useWords();
  if (!live.value) return null;
  const { choice, spent } = live.value;
  const { calls, inputTokens, outputTokens } = spent.value;
  const count = (n: number): string => n.toLocaleString('en-US');

  function leave(): void {
    running.stop();
    live.value = undefined;
  }

  return (
    <p class="notice warning" data-testid="live">
      <span>
        <strong>{words.live}</strong> · {choice.model} ·{' '}
        <span aria-live="off">
          {words.spent(
            calls,
            choice.cap,
            count(inputTokens),
            count(outputTokens),
          )}
        </span>
      </span>
      <button class="link" data-testid="live-off" onClick={leave}>
        {words.leave}
      </button>
    </p>
  );
}
