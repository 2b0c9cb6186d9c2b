import { expect } from '@playwright/test';

/** A reader with no mouse. After each key the focus must be somewhere, and show. */
export function keysOn(page) {
  const focused = page.locator(':focus');

  async function press(key) {
    await page.keyboard.press(key);
    await expect.poll(() => page.evaluate(focusFlaw), `after ${key}`).toBe('');
  }

  async function tabTo(target, key = 'Tab') {
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 40; presses++) {
      if (await target.evaluate((one) => one.contains(document.activeElement)))
        return;
      await press(key);
    }
    throw new Error(`${key} does not reach ${target}.`);
  }

  return {
    focused,
    press,
    tabTo,
    backTo: (target) => tabTo(target, 'Shift+Tab'),
    async skipToLab() {
      await tabTo(
        page.getByRole('link', { name: /Skip to the lab|跳到实验室/ }),
      );
      await press('Enter');
      await expect(page.getByTestId('run')).toBeFocused();
    },
  };
}

function focusFlaw() {
  const one = document.activeElement;
  if (one === document.body) return 'the focus is lost';
  // The editor shows its caret.
  if (one.closest('.monaco-editor')) return '';
  const name = one.outerHTML.slice(0, 80);
  if (getComputedStyle(one).outlineStyle === 'none')
    return `no ring on ${name}`;
  const { top, bottom, left, right } = one.getBoundingClientRect();
  const isInSight =
    one.checkVisibility({ visibilityProperty: true }) &&
    bottom > 0 &&
    top < innerHeight &&
    right > 0 &&
    left < innerWidth;
  return isInSight ? '' : `out of sight: ${name}`;
}
