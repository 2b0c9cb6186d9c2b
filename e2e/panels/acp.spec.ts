import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the editor draws a loaded session, a cancel and an approved write', async ({
  lab,
}) => {
  await lab.open('acp', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  const tags = lab.id('screen').locator('.tag');
  await expect(tags).toHaveText(['failed', 'completed']);

  await lab.id('cancelAtQuestion').click();
  await expect(lab.id('frames').locator('tr').first()).toContainText(
    '"stopReason":"cancelled"',
  );

  await lab.id('askToWrite').click();
  await expect(tags.last()).toHaveText('pending');
  await lab.ends('finished');
  await expect(tags).toHaveText(['failed', 'completed', 'failed', 'completed']);
  await reviewPanel(lab, 'acp');
});
