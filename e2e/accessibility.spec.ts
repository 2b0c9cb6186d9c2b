// axe in both themes on each kind of page and each state of the lab, with a
// screenshot of each. A chapter's panel is reviewed in its own test.
import { references } from '../content/course.ts';
import { violationsOn } from './support/axe.ts';
import { pinFonts } from './support/fonts.ts';
import { CALCULATOR, calculatorWith } from './support/lab.ts';
import { expectLook, expectSound } from './support/review.ts';
import { expect, PHONE, test } from './support/test.ts';

const COURSE = { tag: '@course' };

// From the start, since where a list scrolls to depends on its font.
test.beforeEach(({ page }) => pinFonts(page));

test.describe('with the full editor', () => {
  test.use({ editor: 'monaco' });

  test('axe finds nothing in a chapter after a run', async ({ lab, page }) => {
    await lab.open('permissions');
    await lab.editorReady();
    await lab.run();
    await lab.rows('model.request').last().click();
    expect(await violationsOn(page)).toEqual([]);
  });
});

test('a fault in one theme alone is found', COURSE, async ({ page }) => {
  await page.goto('en/no-such-page/');
  await page.addStyleTag({ content: 'main p { color: #222 }' });
  expect((await violationsOn(page))[0]).toContain(
    'in the other theme, color-contrast',
  );
});

test('the root page, with no scripts', COURSE, async ({ page }) => {
  // axe is a script, so the page is given as it is drawn with none.
  const html = await (await page.request.get('')).text();
  await page.setContent(
    html.replace(/<script.*?<\/script>|<\/?noscript>/gs, ''),
  );
  await expect(page.getByRole('link', { name: 'English' })).toBeVisible();
  await expectSound(page);
});

/** The address, what shows once it is ready, and its screenshot and theme. */
const PAGES = [
  ['en/', '[data-testid=way]'],
  ['zh/', '[data-testid=way]'],
  ['en/map/', 'h1', 'map', 'light'],
  ['zh/diagrams/', 'h1', 'diagrams', 'dark'],
  ['en/compare/', '[data-first]', 'compare', 'dark'],
  ['zh/playground/', '[data-layer]', 'playground', 'light'],
  ['en/no-such-page/', 'h1', '404', 'dark'],
  ...references.map((id, i) => [
    `${i % 2 ? 'zh' : 'en'}/reference/${id}/`,
    'h1',
    ...(id === 'security' ? ['reference', 'light'] : []),
  ]),
];

for (const [path, ready, name, theme] of PAGES) {
  test(`the page ${path}`, COURSE, async ({ page, lab }) => {
    await page.goto(path);
    await expect(page.locator(ready).first()).toBeVisible();
    if (name) await expectLook(page, `page-${name}`, theme);
    await expectSound(page);
    if (name !== 'playground') return;
    await lab.id('tab-checks').click();
    await expect(page.getByRole('tabpanel')).toContainText('每一层');
    await lab.run();
    await expectSound(page, '.lab');
  });
}

test(
  'the search dialog and the list of chapters',
  COURSE,
  async ({ lab, page }) => {
    await lab.open('agent-loop', 'zh');
    await expectSound(page);
    await lab.id('menu').click();
    await expectSound(page, '.sidebar');
    await page.keyboard.press('Escape');
    await lab.id('search').click();
    await page.getByRole('searchbox').fill('哈希链');
    await expect(lab.id('search-results').locator('li').first()).toBeVisible();
    await expectSound(page, 'dialog.search');
    await expectLook(
      page,
      'page-search',
      'dark',
      page.locator('dialog.search'),
    );
  },
);

async function review({ page, root }, name, theme) {
  await test.step(name, async () => {
    // The change of width in an earlier review has moved it.
    await page
      .locator('.editor .listing')
      .evaluate((code) => code.scrollTo(0, 0));
    if (theme) await expectLook(page, `lab-${name}`, theme, root);
    await expectSound(page, '.lab');
  });
}

test('a question, and each tab after a run', COURSE, async ({ lab }) => {
  await lab.open('permissions');
  await lab.id('run').click();
  await expect(lab.id('approval')).toBeVisible();
  await review(lab, 'question', 'dark');
  await lab.ends('finished');
  await lab.rows('model.request').last().click();
  await review(lab, 'request', 'light');
  await lab.openRunFile('/work/notes.md');
  await review(lab, 'files', 'light');
  await lab.shell('ls; cat nothing.txt');
  await review(lab, 'terminal', 'dark');
  await lab.id('tab-compare').click();
  await expect(lab.id('comparison')).toBeVisible();
  await review(lab, 'compare', 'light');
});

test(
  'an exercise that goes wrong, the menu and the dialog',
  COURSE,
  async ({ lab, page }) => {
    // The checks' seed is the first 31 bits of this. Message ids need the rest.
    await page.addInitScript(() => {
      const { random } = Math;
      if (window === top) Math.random = () => 0.5 + random() / 2 ** 32;
    });
    await lab.open('agent-loop', 'zh');
    await lab.id('mode-exercise').click();
    await lab.id('hints').click();
    await lab.check('failed');
    await review(lab, 'checks', 'light');
    await lab.id('solution').click();
    await expect(lab.id('solution-apply')).toBeVisible();
    await review(lab, 'solution', 'dark');
    await lab.id('solution-apply').click();
    await lab.check('passed');
    await review(lab, 'passed');
    await lab.paste(CALCULATOR, calculatorWith('const = 1;'));
    await lab.run('compile-error');
    await review(lab, 'compile-error', 'dark');
    await lab.id('more').click();
    await review(lab, 'menu', 'light');
    await page.keyboard.press('Escape');
    await lab.id('choose-model').click();
    await lab.id('live-use').click();
    await expect(lab.id('live-flaw')).toBeVisible();
    await review(
      { page, root: page.locator('.live-dialog') },
      'model',
      'light',
    );
  },
);

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the lesson, the code and a question', COURSE, async ({ lab, page }) => {
    await lab.open('acp');
    await expectSound(page);
    await lab.id('side-lab').tap();
    await expectSound(page);
    await lab.run();
    await expectSound(page);
    await lab.id('tab-panel').tap();
    await lab.id('askToWrite').tap();
    await expect(lab.id('approval')).toBeVisible();
    await expectSound(page);
    await expectLook(page, 'lab-phone', 'light');
  });
});
