import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('a crash at a chosen write is shown as it was left, and resumes', async ({
  lab,
}) => {
  await lab.open('transcript');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('left')).toContainText('refund 40');
  await lab.id('resume').click();
  await expect(lab.id('verdict')).toContainText('did not add it again');
  await expect(lab.id('left')).toContainText('Outcome unknown');
  await expect(lab.id('left')).toContainText('main.jsonl.torn');
  await reviewPanel(lab, 'transcript');

  await lab.id('crash-at').fill('4');
  await expect(lab.id('left')).not.toContainText('refund 40');
  await lab.id('resume').click();
  await expect(lab.id('verdict')).toContainText('I added the refund');
});
