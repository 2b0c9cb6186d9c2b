import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the plan ticks off, and a reminder brings it back', async ({ lab }) => {
  await lab.open('planning', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('count')).toHaveText('已完成 5 / 5');
  await lab.id('turn').fill('8');
  await expect(lab.id('count')).toHaveText('已完成 2 / 5');
  await expect(lab.id('sight')).toHaveAttribute('data-sight', 'reminded');
  await reviewPanel(lab, 'planning');
});
