import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('a waiting agent wakes on the reader’s own file, and not too late', async ({
  lab,
}) => {
  const press = async (button, phase) => {
    await lab.id(`wake-${button}`).click();
    await expect(lab.id('phase')).toHaveAttribute('data-phase', phase);
  };
  await lab.open('human-in-the-loop');
  await lab.run();
  await lab.id('tab-panel').click();
  await press('begin', 'wait_for_user');
  await press('wrong', 'wait_for_user');
  await lab.id('panel').locator('textarea').fill('a,1000\nb,234');
  await press('upload', 'done');
  await expect(lab.id('verdict')).toContainText('1234');
  await reviewPanel(lab, 'human-in-the-loop');

  await press('begin', 'wait_for_user');
  await press('late', 'error');
  await press('upload', 'error');
  await expect(lab.id('verdict')).toContainText('ran out');
});
