import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the console sends real requests, and resumes a stream', async ({
  lab,
}) => {
  const send = async (label, status) => {
    await lab.id('preset').selectOption({ label });
    await lab.id('send').click();
    await expect(lab.id('http-status')).toHaveText(`HTTP ${status}`);
  };
  await lab.open('http-service');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('response')).toContainText('"id": "main"');
  await send('A calculation', 200);
  await expect(lab.id('response')).toContainText('3 + 5 * 2 is 13.');
  await reviewPanel(lab, 'http-service');
  await send('Start, and do not wait', 202);
  await send('Resume after event 3', 200);
  await expect(lab.id('response')).toContainText('id: 4');
  await expect(lab.id('response')).not.toContainText('id: 3');
  await send('No token', 401);
  await expect(lab.id('response')).toContainText('www-authenticate');
  await send('No model key', 503);
  await expect(lab.id('response')).toContainText('ANTHROPIC_API_KEY');
});
