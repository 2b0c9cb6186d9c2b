import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('a switch turns its stage red, and an artifact opens and downloads', async ({
  lab,
  page,
}) => {
  await lab.open('full-tour');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('tour-status')).toHaveText('12 of 12 stages passed');

  const permitted = page.getByRole('switch', { name: 'permitted' });
  await permitted.click();
  await expect(lab.id('tour-status')).toHaveText(
    '10 of 12 stages passed, with permitted off',
  );
  await expect(page.locator('[data-stage=denial]')).toContainText(
    '✗ fileUnchanged',
  );
  await reviewPanel(lab, 'full-tour');
  await expect(permitted).toBeEnabled();
  await permitted.press('Space');
  await expect(lab.id('tour-status')).toHaveText('12 of 12 stages passed');

  await lab.id('artifact').selectOption({ label: 'recalled-context.txt' });
  await expect(lab.id('panel').locator('pre')).toContainText('source="note_');
  const saved = page.waitForEvent('download');
  await lab.id('panel').getByRole('button', { name: 'Download' }).click();
  expect((await saved).suggestedFilename()).toBe('recalled-context.txt');
});
