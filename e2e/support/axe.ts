import AxeBuilder from '@axe-core/playwright';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** The rules whose result a change of theme can change. */
const OF_COLOUR = ['color-contrast', 'link-in-text-block'];

/** Switches in place, and gives the theme that was on. */
export const switchTheme = (page, theme) =>
  page.evaluate(async (wanted) => {
    const { dataset } = document.documentElement;
    const before = dataset.theme;
    dataset.theme = wanted ?? (before === 'dark' ? 'light' : 'dark');
    await new Promise(requestAnimationFrame);
    return before;
  }, theme);

/** What axe finds in both themes, on the page or in the part named. */
export async function violationsOn(page, part) {
  async function find(choose) {
    // In this mode it opens no second page. The only frame is the sandbox.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({
      iframes: false,
      resultTypes: ['violations'],
    });
    if (part) axe.include(part);
    const { violations } = await choose(axe.exclude('iframe')).analyze();
    return violations.flatMap(({ id, nodes }) =>
      nodes
        .slice(0, 4)
        .map(({ html, any }) =>
          `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`.trim(),
        ),
    );
  }
  const found = await find((axe) => axe.withTags(WCAG));
  const theme = await switchTheme(page);
  const inOther = await find((axe) => axe.withRules(OF_COLOUR));
  await switchTheme(page, theme);
  return [...found, ...inOther.map((one) => `in the other theme, ${one}`)];
}
