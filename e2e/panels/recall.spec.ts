import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the panel explains each memory, for a prompt of the reader’s own', async ({
  lab,
}) => {
  await lab.open('recall');
  await lab.run();
  await lab.id('tab-panel').click();
  const row = (id) => lab.id('panel').locator(`[data-memory="${id}"]`);
  await expect(row('mem_7')).toHaveAttribute('data-sent', 'true');
  await expect(row('mem_3')).toContainText('Not among the best 3');
  await expect(row('mem_9')).toContainText('Another scope');
  await reviewPanel(lab, 'recall');

  await lab.id('panel').getByLabel('Any prompt').fill('database port?');
  await lab.id('memory-send').click();
  await expect(row('mem_5')).toContainText('Covers 100%');
  await expect(row('mem_7')).toContainText('Shares no word');
});
