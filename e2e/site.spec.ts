import { globSync, readFileSync } from 'node:fs';
import { chapters } from '../content/course.ts';
import { expect, test } from './support/test.ts';

test.use({ editor: 'monaco' });

test('the root leads to the reader’s language, and then to the one they chose', async ({
  browser,
  site,
}) => {
  const page = await (await browser.newContext({ locale: 'zh-CN' })).newPage();
  await page.goto(site);
  await expect(page).toHaveURL(`${site}zh/`);
  await page.getByTestId('language').click();
  await expect(page).toHaveURL(`${site}en/`);
  await page.goto(site);
  await expect(page).toHaveURL(`${site}en/`);
  await page.context().close();
});

test('the home page shows a real run, and lists just the chapters that exist', async ({
  lab,
  page,
}) => {
  await page.goto('en/');
  await expect(page.locator('main a[data-chapter] strong')).toHaveText(
    chapters.map(({ title }) => title.en),
  );
  await expect(lab.id('way')).toContainText('no-recursive-delete');
  await lab.id('saw-next').click();
  await expect(lab.id('request')).toContainText('denied');
});

test('the theme switches, lasts, and reaches the editor', async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.editorReady();
  await lab.id('theme').click();
  await expect(page.locator('.monaco-editor').first()).toHaveClass(/vs-dark/);
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('bold that ends in full-width punctuation is bold, and never left as asterisks', () => {
  const pages = globSync('dist/zh/**/*.html').map((file) =>
    readFileSync(file, 'utf8').replace(
      /<(pre|code|script|svg)\b[^]*?<\/\1>/g,
      '',
    ),
  );
  const prose = pages.join('').replace(/ [\w-]+="[^"]*"/g, '');
  expect(prose.match(/.{0,20}[：。]\*\*.{0,20}/g)).toBeNull();
  expect(/[：。]<\/strong>\p{Script=Han}/u.test(prose)).toBe(true);
});
