import { edited } from '../support/lab.ts';
import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

const HARNESS = 'content/chapters/evals/harness.ts';

test('each square opens its run, a suite can be stopped, and a crash fails', async ({
  lab,
}) => {
  await lab.open('evals');
  await lab.run();
  await expect(lab.rows('run.start')).toHaveCount(1);
  await lab.id('tab-panel').click();
  await expect(lab.id('panel')).toContainText('this measures the harness');
  await expect(lab.id('passAllK').locator('td')).toHaveText([
    '83%',
    '33%',
    '58%',
    '58%',
  ]);
  await reviewPanel(lab, 'evals');
  await lab.page.getByLabel('tidy-1 #1 · Without permitted').click();
  await expect(lab.rows('tool.call')).toContainText('rm -rf');
  await expect(lab.rows('eval.graded')).toContainText('wrong-outcome');

  const LOOP = 'const loop = createAgent({ model, tools });';
  const slow = `const loop = () => new Promise(() => {});`;
  await lab.paste(HARNESS, edited(HARNESS, LOOP, slow));
  await lab.id('tab-panel').click();
  await lab.id('suite-long').click();
  await expect(lab.id('progress')).toContainText('0 / 100');
  await lab.press('stop', 'stopped');
  await expect(lab.id('panel')).toContainText('Ended early');
  await expect(lab.id('passAllK')).toHaveCount(0);

  await lab.paste(HARNESS, edited(HARNESS, LOOP, 'throw new Error("boom");'));
  await lab.press('suite-short', 'finished');
  await expect(lab.id('panel').locator('[data-verdict=crashed]')).toHaveCount(
    8,
  );
  await expect(lab.id('passAtK')).toContainText('0%');
});
