import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('one conversation stands in three wire formats', async ({ lab }) => {
  await lab.open('provider-adapters');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('wire-anthropic')).toContainText('"tool_use_id"');
  await expect(lab.id('wire-openai')).toContainText('"function_call_output"');
  await expect(lab.id('wire-deepseek')).toContainText('"reasoning_content"');
  await expect(lab.id('panel')).not.toContainText('input_schema');
  await reviewPanel(lab, 'provider-adapters');
  await lab.id('with-tools').check();
  await expect(lab.id('wire-anthropic')).toContainText('input_schema');

  await lab.id('step').selectOption('Answer 2');
  for (const vendor of ['anthropic', 'openai', 'deepseek']) {
    await expect(lab.id(`wire-${vendor}`)).toContainText('is 13.');
  }
});
