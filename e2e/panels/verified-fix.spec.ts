import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the evidence is shown, and an endless loop is killed and cannot finish', async ({
  lab,
}) => {
  await lab.open('verified-fix');
  await lab.run();
  await lab.id('tab-panel').click();
  for (const seen of [
    '3 of 8 passed',
    'reconciled',
    'The patch was scripted',
  ]) {
    await expect(lab.id('evidence')).toContainText(seen);
  }
  await reviewPanel(lab, 'verified-fix');
  await lab.id('crowded').getByRole('button').click();
  await expect(lab.id('crowded')).toContainText('needs live mode');

  await lab.id('spin').click();
  await expect(lab.id('verdict')).toContainText('timed-out', {
    timeout: 20_000,
  });
  await expect(lab.id('evidence')).toContainText('Timed out after 5000 ms');
});
