import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the JSON-RPC is on show, and a changed description asks again', async ({
  lab,
}) => {
  await lab.open('mcp', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('frame')).toHaveCount(10);
  await expect(lab.id('frame').last()).toContainText('BUG-12');

  await lab.id('ask-again').click();
  await expect(lab.id('approval')).toContainText('notes.md');
  await lab.ends('finished', 'reject');
  await expect(lab.id('trouble')).toContainText('1 new or changed');
  await reviewPanel(lab, 'mcp');

  await lab.id('mood').selectOption('silent');
  await lab.id('ask-again').click();
  await expect(lab.id('trouble')).toContainText('(timeout)');
});
