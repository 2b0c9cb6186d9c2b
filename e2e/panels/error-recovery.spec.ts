import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('a 429 is waited out, an outage falls back, an empty balance is final', async ({
  lab,
}) => {
  await lab.open('error-recovery', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  const attempts = lab.id('attempt');
  await expect(attempts).toHaveCount(6);
  await expect(attempts.nth(2)).toContainText(/HTTP 429\s*7000/);
  await reviewPanel(lab, 'error-recovery');

  await lab.press('outage', 'finished');
  await lab.id('tab-panel').click();
  await expect(attempts).toHaveCount(7);
  await expect(attempts.last()).toContainText('deepseek');

  await lab.press('balance', 'finished');
  await lab.id('tab-panel').click();
  await expect(attempts).toHaveCount(1);
});
