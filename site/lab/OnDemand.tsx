import { useSignal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { wordsFor } from './words.ts';

const useWords = wordsFor({
  en: {
    failed: 'This part of the lab could not be downloaded.',
    reload: 'Reload the page',
  },
  zh: { failed: '实验室的这一部分没能下载。', reload: '刷新页面' },
});

/** A part of the lab that is downloaded when it is first shown. */
export function OnDemand({
  load,
}: {
  load(): Promise<ComponentType>;
}): JSX.Element | null {
  const part = useSignal<{ Body?: ComponentType } | undefined>(undefined);
  useEffect(() => {
    load().then(
      (Body) => (part.value = { Body }),
      () => (part.value = {}),
    );
  }, []);

  if (!part.value) return null;
  const { Body } = part.value;
  return Body ? <Body /> : <NotDownloaded />;
}

export function NotDownloaded(): JSX.Element {
  const words = useWords();
  return (
    <p class="notice warning" role="alert">
      <span>{words.failed}</span>
      <button class="button" onClick={() => location.reload()}>
        {words.reload}
      </button>
    </p>
  );
}
