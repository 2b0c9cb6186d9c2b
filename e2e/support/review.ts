import { expect } from '@playwright/test';
import { switchTheme, violationsOn } from './axe.ts';
import { pinFontsNow } from './fonts.ts';
import { flawsAtBothWidths } from './layout.ts';

/** No axe violation in either theme, and nothing clipped at either width. */
export async function expectSound(page, part) {
  expect.soft(await violationsOn(page, part), 'axe').toEqual([]);
  expect.soft(await flawsAtBothWidths(page), 'layout').toEqual([]);
}

/** Compares a page or an element with its screenshot. They are made on Linux. */
export async function expectLook(page, name, theme, subject = page) {
  if (process.platform !== 'linux') return;
  await page.mouse.move(0, 0);
  await pinFontsNow(page);
  const before = await switchTheme(page, theme);
  // An image is drawn in the system's fonts, which cannot be pinned.
  const mask = [page.locator('.panel img')];
  await expect
    .soft(subject)
    .toHaveScreenshot(`${name}.png`, { mask, maskColor: 'gray' });
  await switchTheme(page, before);
}

/** Call it once for each chapter's panel, when the panel has most to show. */
export async function reviewPanel({ page, id }, chapter) {
  await expect(page).toHaveURL(new RegExp(`/chapters/${chapter}/`));
  await expect(id('stop')).toBeDisabled();
  await expect(page.locator('.lab :focus'), 'the focus').toHaveCount(1);
  const spoken = await id('panel').getByRole('status').allTextContents();
  for (const text of spoken) expect.soft(text.length, text).toBeLessThan(400);

  const theme = chapter.length % 2 ? 'dark' : 'light';
  await expectLook(page, `panel-${chapter}`, theme, id('panel'));
  await expectSound(page, '.lab');
}
