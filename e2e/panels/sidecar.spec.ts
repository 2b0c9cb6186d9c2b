import { CALCULATOR, calculatorWith } from '../support/lab.ts';
import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the child is killed and given bad frames, until the supervisor gives up', async ({
  lab,
}) => {
  await lab.open('sidecar');
  await lab.run();
  await lab.id('tab-panel').click();
  for (const [button, seen] of [
    ['garble', '-32700'],
    ['flood', 'too-large'],
    ['killMidRun', '500 ms'],
    ['kill', '1000 ms'],
    ['kill', '2000 ms'],
    ['kill', '4000 ms'],
  ]) {
    await lab.id(button).click();
    await expect(lab.id('frames')).toContainText(seen);
    await expect(lab.id('verdict')).toContainText('was answered');
  }
  await lab.id('kill').click();
  await expect(lab.id('verdict')).toContainText('after 5 restarts');
  await reviewPanel(lab, 'sidecar');
});

test('an endless loop in the reader’s code costs the child, and not the lab', async ({
  lab,
}) => {
  await lab.open('sidecar');
  await lab.paste(CALCULATOR, calculatorWith('while (true) {}'));
  await lab.prompt('Calculate 6 * 7', 'crashed');
  await expect(lab.rows('sidecar.down')).toContainText('(silent)');
  await lab.prompt('Read notes.md');
  await expect(lab.answer()).toContainText('Ship on Friday');
});
