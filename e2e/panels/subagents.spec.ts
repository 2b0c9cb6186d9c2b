import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the child’s rows nest, and its context is the large one', async ({
  lab,
}) => {
  await lab.open('subagents', 'zh');
  await lab.run();
  await expect(lab.rows('tool.call').first()).not.toHaveAttribute('data-depth');
  await expect(lab.rows('tool.call').last()).toHaveAttribute('data-depth', '1');
  await lab.id('tab-panel').click();
  await expect(lab.id('largest')).toHaveCount(2);
  const [parent, child] = await lab.id('largest').allTextContents();
  expect(Number(child)).toBeGreaterThan(2 * Number(parent));
  await reviewPanel(lab, 'subagents');
});
