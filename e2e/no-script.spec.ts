import { expect, PHONE, test } from './support/test.ts';

/** Controls that show and would take a click, but that only a script can answer. */
const deadControls = (page) =>
  page
    .locator('button:not([popovertarget]), input, select')
    .evaluateAll((all) =>
      all
        .filter((one) => one.checkVisibility())
        .filter((one) => getComputedStyle(one).pointerEvents !== 'none')
        .map((one) => one.outerHTML.slice(0, 100)),
    );

const note = (page) => page.locator('.no-script p');

test.use({ javaScriptEnabled: false });

for (const [lang, device, colorScheme, paper] of [
  ['en', {}, 'light', 'rgb(255, 255, 255)'],
  ['zh', PHONE, 'dark', 'rgb(23, 24, 28)'],
]) {
  test.describe(`without JavaScript, in ${lang}`, { tag: '@course' }, () => {
    test.use({ ...device, colorScheme });

    test('a reader gets from the root to a lesson, reads it, and goes on', async ({
      page,
    }) => {
      await page.goto('');
      await page.locator(`a[href="/${lang}/"]`).click();
      await page.locator('main a[data-chapter="permissions"]').click();

      await expect(page.locator('body')).toHaveCSS('background-color', paper);
      await expect(page.locator('figure[data-wiring] svg')).toBeVisible();
      await expect(
        page.locator('.expressive-code:visible').first(),
      ).toBeVisible();
      await expect(page.getByTestId('lab')).toBeHidden();
      expect((await page.locator('main').boundingBox()).width).toBeGreaterThan(
        page.viewportSize().width * 0.9,
      );
      await page.locator('.question summary').click();
      await expect(page.locator('.question > p').first()).toBeVisible();

      await page.getByTestId('menu').click();
      await page.locator('nav [data-chapter="agent-loop"]').click();
      await page.getByTestId('language').click();
      await expect(page).toHaveURL(
        `/${lang === 'en' ? 'zh' : 'en'}/chapters/agent-loop/`,
      );
    });

    test('no page has a dead control, and each says what needs scripts', async ({
      page,
    }) => {
      for (const path of [
        '',
        'chapters/permissions/',
        'compare/',
        'playground/',
      ]) {
        await page.goto(`${lang}/${path}`);
        await expect(note(page), path).toBeVisible();
        expect(await note(page).innerText()).toContain('JavaScript');
        expect(await deadControls(page), path).toEqual([]);
        await expect(page.locator('[role=status]:visible'), path).toHaveCount(
          0,
        );
      }
      for (const path of ['map/', 'reference/typescript/', 'nowhere/']) {
        await page.goto(`${lang}/${path}`);
        expect(await deadControls(page), path).toEqual([]);
      }
      await page.locator(`main a[href="/${lang}/map/"]`).click();
      await expect(page.getByTestId('tree')).toBeVisible();
    });
  });
}
