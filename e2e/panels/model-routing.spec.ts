import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the meter shows each tier, at prices that are called examples', async ({
  lab,
}) => {
  await lab.open('model-routing');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('tier')).toHaveText([
    'medium',
    'medium',
    'medium',
    'small',
  ]);
  await expect(lab.id('total')).toContainText('example prices');

  await lab.prompt('Watch build.log until the build is done');
  await lab.id('tab-panel').click();
  await expect(lab.id('total')).toContainText('The budget stopped');
  await reviewPanel(lab, 'model-routing');
});
