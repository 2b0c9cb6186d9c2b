// All that a page loads before the reader opts in. It must be enough to say
// "reload": after a deploy, the host no longer has this version's other files.
import { store } from '../store.ts';
import { siteUrl } from '../urls.ts';
import type { Control } from './control.tsx';
import type { Summary } from './protocol.ts';

type Message = 'outdated' | 'unsaved' | 'unreachable';

/** What the part that loads later needs of this one. */
export type Page = {
  button: HTMLElement;
  registration(): Promise<ServiceWorkerRegistration | undefined>;
  /** Of the version that a reload would bring. */
  summary(): Promise<Summary | undefined>;
  /** Reloads, unless that would lose work. Then it says so. */
  reload(): void;
};

export function watchVersions(button: HTMLElement, bar: HTMLElement): void {
  const [reloadButton, closeButton] = bar.querySelectorAll('button');
  let control: Promise<Control> | undefined;

  function say(message?: Message): void {
    bar.dataset.says = message ?? '';
    const text = message && bar.dataset[message];
    bar.querySelector('p')?.replaceChildren(text ?? '');
    const label = bar.dataset[message === 'unsaved' ? 'anyway' : 'reload'];
    reloadButton?.replaceChildren(label ?? '');
  }

  const page: Page = {
    button,
    async registration() {
      try {
        const found = await navigator.serviceWorker.getRegistration();
        // Another site's worker can cover this path from above.
        const isOurs = found?.scope === location.origin + siteUrl('');
        return isOurs ? found : undefined;
      } catch {
        return undefined;
      }
    },
    summary: () =>
      fetch(siteUrl('offline.json'), { cache: 'no-store' })
        .then((response) => response.json())
        .catch(() => undefined),
    reload() {
      const hasWork = store.keys('work/').length + store.keys('undo/').length;
      const isShared = location.hash.startsWith('#share=');
      if (isShared || (hasWork && !store.isSaving())) say('unsaved');
      else location.reload();
    },
  };

  async function checkVersion(): Promise<boolean> {
    const { version } = document.documentElement.dataset;
    const latest = version && (await page.summary())?.version;
    const isOutdated = Boolean(latest) && latest !== version;
    if (isOutdated && bar.dataset.says !== 'unsaved') say('outdated');
    return isOutdated;
  }

  const load = (): Promise<Control> =>
    (control ??= import('./control.tsx').then(({ start }) => start(page)));

  async function loadIfSaved(): Promise<void> {
    if (await page.registration()) await load().catch(() => {});
  }

  button.addEventListener('click', () =>
    load().then(
      ({ open }) => open(),
      async () => (await checkVersion()) || say('unreachable'),
    ),
  );
  reloadButton?.addEventListener('click', ({ detail }) => {
    // The second half of a double click is no answer to the warning.
    if (detail > 1) return;
    if (bar.dataset.says === 'unsaved') location.reload();
    else page.reload();
  });
  closeButton?.addEventListener('click', () => {
    say();
    button.focus();
  });
  addEventListener('download-failed', checkVersion);
  addEventListener('vite:preloadError', checkVersion);
  try {
    navigator.serviceWorker.addEventListener('controllerchange', () => {
      void checkVersion();
      void loadIfSaved();
    });
  } catch {
    // There are no service workers here. The dialog says why.
  }
  void loadIfSaved();
}
