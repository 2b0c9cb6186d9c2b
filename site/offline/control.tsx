// The dialog, and the state on the header's button. It loads when the reader
// first presses that button, and from then on only if there is a copy.
import { render, type JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { signal } from '@preact/signals';
import { langOf } from '../urls.ts';
import styles from './control.css?inline';
import { openCopy } from './copy.ts';
import { detailOf, Panel } from './Panel.tsx';
import type { Page } from './watch.ts';
import { WORDS } from './words.ts';

export type Control = { open(): void };

export function start(page: Page): Control {
  const words = WORDS[langOf(new URL(location.href))];
  const copy = openCopy(page);
  const isOpen = signal(false);
  const close = (): void => void (isOpen.value = false);

  function Dialog(): JSX.Element | null {
    const dialog = useRef<HTMLDialogElement>(null);
    const announcer = useRef<HTMLParagraphElement>(null);
    const before = useRef<string | undefined>(undefined);
    const state = copy.state.value;
    const isShown = isOpen.value;

    useLayoutEffect(() => {
      const element = dialog.current;
      if (!state || !element) return;
      const headline = words.headline[state.kind];
      page.button.dataset.state = state.kind;
      page.button.ariaLabel = page.button.title = words.label(headline);

      // An open dialog speaks for itself, and "saved" is no news on a new page.
      if (state.kind !== before.current && announcer.current) {
        const isNews = !isShown && (before.current || state.kind !== 'saved');
        const text = isNews ? `${headline} ${detailOf(state, words)}` : '';
        announcer.current.textContent = text;
      }
      before.current = state.kind;

      if (!isShown) return element.close();
      if (!element.open) element.showModal();
      // The button that was pressed may have gone with its state.
      if (!element.contains(document.activeElement))
        element.querySelector<HTMLElement>('[data-close]')?.focus();
    }, [state, isShown]);

    return (
      <>
        <style>{styles}</style>
        <p
          ref={announcer}
          class="sr-only"
          aria-live="polite"
          data-testid="offline-news"
        />
        <dialog
          ref={dialog}
          class="offline"
          data-testid="offline-dialog"
          aria-label={words.title}
          aria-describedby="offline-state"
          closedby="any"
          onClose={() => dialog.current?.open || close()}
        >
          {state && <Panel {...{ copy, state, words, close }} />}
        </dialog>
      </>
    );
  }

  render(<Dialog />, document.body.appendChild(document.createElement('div')));
  return {
    open() {
      isOpen.value = true;
      void copy.refresh();
    },
  };
}
