import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the clock crosses month ends and both clock changes', async ({ lab }) => {
  const due = (time) => lab.id('firing').filter({ hasText: time });
  await lab.open('scheduler', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('firing')).toHaveText([/01-06 01:30 EST.*running/]);

  for (const [trip, time] of [
    ['month-end', '01-31 09:00 EST'],
    ['month-end', '02-28 09:00 EST'],
    ['clock-change', '03-08 03:00 EDT'],
    ['clock-change', '11-01 01:30'],
  ]) {
    await lab.id('trip').selectOption(trip);
    await lab.id('travel').click();
    await expect(due(time)).toHaveCount(1);
  }
  await lab.id('crash').click();
  await expect(due('11-03 01:30')).toHaveText([/running/]);
  await reviewPanel(lab, 'scheduler');
});
