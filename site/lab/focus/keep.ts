/**
 * When the focused control is removed, hidden or disabled, the focus goes to
 * the nearest `data-landing` around it: to its current step, if it has one.
 */
export function keepFocus(): void {
  /** The focused element and its ancestors, which it forgets once removed. */
  let path: HTMLElement[] = [];
  let frame = 0;

  function check(): void {
    frame = 0;
    const [last] = path;
    if (!last || isUsable(last)) return;
    const { activeElement, body } = document;
    if (activeElement !== last && activeElement !== body) return;
    const landing = [
      ...path.filter((one) => one.matches('[data-landing]')),
      ...document.querySelectorAll<HTMLElement>('[data-landing]'),
    ].find(isUsable);
    path = [];
    if (landing) land(landing);
  }

  addEventListener('focusin', (event) => {
    const all = event.composedPath().filter((n) => n instanceof HTMLElement);
    path = all[0]?.closest('main') ? all : [];
  });
  addEventListener('pointerdown', () => (path = []));
  new MutationObserver(() => {
    if (path.length > 0) frame ||= requestAnimationFrame(check);
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['disabled', 'data-side', 'data-focus'],
  });
}

function isUsable(element: HTMLElement): boolean {
  return (
    element.getClientRects().length > 0 &&
    !element.matches(':disabled') &&
    getComputedStyle(element).visibility === 'visible'
  );
}

function land(landing: HTMLElement): void {
  const step = landing.querySelector<HTMLElement>('[aria-current] > button');
  if (step && isUsable(step)) return step.focus({ preventScroll: true });
  // Only for now: a click in it must go on giving the keys to what scrolls.
  landing.tabIndex = -1;
  landing.focus({ preventScroll: true });
  landing.onblur = () => landing.removeAttribute('tabindex');
}
