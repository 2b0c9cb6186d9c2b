import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('a stream may be split anywhere, and not cut', async ({ lab }) => {
  await lab.open('streaming');
  await lab.run('finished', 'approve');
  await lab.id('tab-panel').click();
  const sum = lab.id('sum');
  await expect(sum).toContainText('call_2: read_file');
  const whole = await sum.textContent();
  await reviewPanel(lab, 'streaming');

  await lab.id('size').fill('1');
  await expect(lab.id('chunks')).toContainText('\uFFFD');
  await expect(sum).toHaveText(whole);

  await lab.id('percent').fill('60');
  await expect(sum).toContainText('broken-stream');
  await expect(lab.id('shown')).toContainText('I’ll read them both.');

  await lab.id('format').selectOption('Messages');
  await lab.id('percent').fill('100');
  await expect(lab.id('chunks')).toContainText('message_stop');
  await expect(sum).toHaveText(whole);
});
