import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

/** The red of a pixel in an image's margin, as it is on the screen. */
async function paperOf(image) {
  const png = (await image.screenshot()).toString('base64');
  return image.evaluate(async (_, data) => {
    const shot = new Image();
    shot.src = `data:image/png;base64,${data}`;
    await shot.decode();
    const context = new OffscreenCanvas(9, 40).getContext('2d');
    context.drawImage(shot, 0, 0);
    return context.getImageData(4, 30, 1, 1).data[0];
  }, png);
}

test('figures follow the theme, and a script in one never runs', async ({
  lab,
  page,
}) => {
  const dialogs = [];
  page.on('dialog', (dialog) => dialogs.push(dialog.dismiss()));
  const figures = lab.id('figure');
  const chart = figures.first().locator('img');

  await lab.open('visualizer');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(figures).toHaveCount(2);
  await expect(chart).toHaveAttribute('alt', /<script>.*: 610/);
  expect(await paperOf(chart)).toBe(0xf5);
  await page.evaluate(() => (document.documentElement.dataset.theme = 'dark'));
  await expect.poll(() => paperOf(chart)).toBe(0x1f);
  await reviewPanel(lab, 'visualizer');

  await lab.id('mode-exercise').click();
  await lab.run();
  await lab.id('tab-panel').click();
  await figures.first().getByText('SVG source').click();
  await expect(figures.first()).toContainText('<script>alert(1)</script>');
  await expect(chart).toHaveJSProperty('naturalWidth', 340);
  await expect(lab.id('panel').locator('svg, script')).toHaveCount(0);

  await lab.prompt('Draw extremes.csv');
  await lab.id('tab-panel').click();
  await expect(figures.first()).toContainText('not well-formed');
  expect(dialogs).toEqual([]);
});
