import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the panel names the winner of each key, in Chinese too', async ({
  lab,
}) => {
  await lab.open('context-selection', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  const panel = lab.id('panel');
  const row = (id) => panel.locator(`[data-memory="${id}"]`);
  await expect(row('pref:缩进')).toContainText('由 turn:缩进 决定');
  await reviewPanel(lab, 'context-selection');
  await expect(row('mem_5')).toContainText('没有共同的词');

  await panel.getByLabel('任意提示词').fill('缩进');
  await lab.id('memory-send').click();
  await expect(row('mem_1')).toHaveAttribute('data-sent', 'true');

  await panel.getByLabel('附带的设置').fill('缩进＝3 个空格');
  await lab.id('memory-send').click();
  await expect(row('turn:缩进')).toContainText('3 个空格');
  await expect(row('mem_1')).toHaveAttribute('data-sent', 'false');
});
