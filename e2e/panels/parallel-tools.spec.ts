import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('reads overlap on the timeline, and the write waits', async ({ lab }) => {
  await lab.open('parallel-tools', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('total')).toContainText('3600 ms 的工作用了 2000 ms');
  await expect(lab.id('span')).toHaveText([
    ...Array(5).fill('0–400'),
    '400–800',
    '400–400',
    '800–1600',
    '1600–2000',
  ]);
  await reviewPanel(lab, 'parallel-tools');
});
