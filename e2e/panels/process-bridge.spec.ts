import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('a message sent past the bridge is answered or refused', async ({
  lab,
}) => {
  await lab.open('process-bridge', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  const newest = lab.id('frames').locator('tr').first();
  await expect(newest).toContainText('unknown-channel');

  await lab.press('post', 'finished');
  await expect(newest).toContainText('notes.md');
  await lab.id('channel').fill('session.create');
  await lab.id('params').fill('{"sessionId": "../settings"}');
  await lab.id('params').press('Enter');
  await expect(newest).toContainText('bad-id');

  await lab.id('params').fill('{');
  await lab.id('post').click();
  await expect(lab.id('panel')).toContainText('不是合法的 JSON');
  await reviewPanel(lab, 'process-bridge');
});
