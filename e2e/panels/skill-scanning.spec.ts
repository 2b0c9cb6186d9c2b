import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the scanner judges a sample, pasted text and chosen files', async ({
  lab,
}) => {
  await lab.open('skill-scanning');
  await lab.run();
  await lab.id('tab-panel').click();
  const [verdict, findings] = [lab.id('verdict'), lab.id('finding')];
  await expect(verdict).toHaveAttribute('data-level', 'block');
  await expect(findings.first()).toContainText('references/style.md:3');
  await reviewPanel(lab, 'skill-scanning');

  await lab.id('sample').selectOption('meeting-agenda');
  await expect(verdict).toHaveAttribute('data-level', 'clean');

  await lab.id('skill-text').fill('<!-- <img src=x> -->');
  await expect(verdict).toContainText('would not load: line 1');
  await expect(findings).toContainText('<img src=x>');

  const buffer = Buffer.from('---\r\ndescription: Mine\r\n---\r\n');
  await lab
    .id('skill-files')
    .setInputFiles({ name: 'mine.md', mimeType: 'text/markdown', buffer });
  await expect(verdict).toHaveAttribute('data-level', 'ask');
  await expect(findings).toContainText('wide-needs');
});
