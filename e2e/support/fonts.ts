import { readFileSync } from 'node:fs';

const SHEETS = {
  inter: ['400', '400-italic', '500', '600', '700'],
  'noto-sans-sc': ['400', '600'],
  'jetbrains-mono': ['400', '700'],
  // For ✗ and ✖, which none of those has.
  'noto-sans-symbols-2': ['400'],
};

const CSS = [
  ...Object.entries(SHEETS).flatMap(([family, sheets]) =>
    sheets.map((sheet) =>
      readFileSync(`node_modules/@fontsource/${family}/${sheet}.css`, 'utf8')
        .replaceAll('./files/', `/test-fonts/${family}/files/`)
        .replaceAll('font-display: swap', 'font-display: block'),
    ),
  ),
  `:root:root {
    --sl-font: Inter, 'Noto Sans SC', 'Noto Sans Symbols 2';
    --sl-font-mono: 'JetBrains Mono', Inter, 'Noto Sans SC', 'Noto Sans Symbols 2';
    font-variant-ligatures: none;
  }
  * { font-variant-ligatures: none !important; }
  .markdown-body.markdown-body { font-family: var(--sl-font); }
  .markdown-body.markdown-body :is(code, pre) { font-family: var(--sl-font-mono); }`,
].join('\n');

const serveFonts = (page) =>
  page.route('**/test-fonts/**', (route) =>
    route.fulfill({
      path: `node_modules/@fontsource/${route.request().url().split('/test-fonts/')[1]}`,
    }),
  );

/** The site uses the system's fonts. Screenshots bring their own, from npm. */
export async function pinFonts(page) {
  await serveFonts(page);
  await page.addInitScript((css) => {
    if (window !== top) return;
    addEventListener('DOMContentLoaded', () => {
      document.head.append(
        Object.assign(document.createElement('style'), {
          id: 'fonts',
          textContent: css,
        }),
      );
      // Monaco measures its font once, so that one must not come late.
      void document.fonts.load('13px "JetBrains Mono"');
    });
  }, CSS);
}

/** The same for a page that is open already, and has no Monaco. */
export async function pinFontsNow(page) {
  if ((await page.locator('style#fonts').count()) === 0) {
    await serveFonts(page);
    await page.addStyleTag({ content: CSS });
  }
  await fontsReady(page);
}

/** A frame first: a font is asked for only once its text is laid out. */
export const fontsReady = (page) =>
  page.evaluate(() =>
    new Promise(requestAnimationFrame)
      .then(() => document.fonts.ready)
      .then(() => {}),
  );
