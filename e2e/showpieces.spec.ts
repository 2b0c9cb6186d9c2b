// What the lessons promise that the reader will see.
import { reviewPanel } from './support/review.ts';
import { expect, test } from './support/test.ts';

test('a dangerous command is denied with its rule, and a lesser one asks', async ({
  lab,
}) => {
  await lab.open('permissions');
  await lab.id('run').click();
  await expect(lab.root).toHaveAttribute('data-state', 'waiting');
  await expect(lab.id('trace').locator('[data-error="denied"]')).toContainText(
    'no-recursive-delete',
  );
  await expect(lab.id('approval')).toContainText('rm build/');
  await lab.ends('finished', 'reject');
  await expect(lab.rows('tool.result').last()).toContainText('declined');
  await lab.id('tab-files').click();
  await expect(lab.id('files').locator('[data-change]')).toHaveCount(0);

  await lab.run('finished', 'approve');
  await lab.id('tab-files').click();
  await expect(
    lab.id('files').locator('[data-change="removed"]').first(),
  ).toHaveAttribute('data-path', /^\/work\/build\//);
});

test('a large output becomes a pointer whose file opens', async ({ lab }) => {
  await lab.open('externalization');
  await lab.run();
  await lab.id('open-file').first().click();
  const file = lab.id('run-file').locator('textarea');
  const text = await file.inputValue();
  expect(text.length).toBeGreaterThan(50_000);
  expect(text).toContain('ERROR');

  // One word: `fill` would enter the file line by line, as a thousand edits.
  await file.focus();
  await file.evaluate(
    (area, at) => area.setSelectionRange(at, at + 5),
    text.indexOf('ERROR'),
  );
  await lab.page.keyboard.insertText('FINE');
  expect(await file.inputValue()).toBe(text.replace('ERROR', 'FINE'));
  await lab.id('suggestion').filter({ hasText: 'in output' }).click();
  await lab.ends('finished');
  await expect(lab.rows('tool.result').last()).toContainText('has changed');
});

test('the audit log verifies, and names the line once it is edited or cut', async ({
  lab,
}) => {
  const verdict = async (text) => {
    await lab.id('tab-panel').click();
    await lab.id('verify').click();
    await expect(lab.id('verdict')).toContainText(text);
  };
  await lab.open('audit-log');
  await lab.run();
  await verdict('intact');

  const file = lab.id('panel').locator('textarea');
  const log = await file.inputValue();
  await file.fill(log.replace('"denied"', '"ok"'));
  await expect(lab.id('verdict')).not.toContainText('intact');
  await verdict('tampered (edited) · line 4');
  await reviewPanel(lab, 'audit-log');
  await file.fill(log);
  await verdict('intact');

  await lab.id('cut').click();
  await verdict('tampered (cut) · line 4');
  await lab.prompt('Calculate 6 * 7');
  await verdict('tampered (unlinked) · line 4');

  await lab.run();
  await lab.id('tab-panel').click();
  await lab.id('cut').click();
  await lab.id('unanchor').click();
  await verdict('unanchored');
});

test('the verifier uses the reader’s own code', async ({ lab }) => {
  await lab.open('audit-log', 'zh');
  await lab.id('mode-exercise').click();
  await lab.run();
  await lab.id('tab-panel').click();
  await lab.id('cut').click();
  await lab.id('verify').click();
  await expect(lab.id('verdict')).toHaveAttribute('data-status', 'intact');
});

test('the lesson’s buttons run the starter, a wrong solution and a prompt', async ({
  lab,
}) => {
  await lab.open('externalization');
  await lab.press('try-starter', 'crashed');
  await expect(lab.id('problem')).toContainText('context window');
  await lab.press('try-variant', 'finished');
  await expect(lab.id('open-file')).toHaveCount(0);
  expect(await lab.storedWork()).toEqual({});

  await lab.open('agent-loop');
  await lab.id('try-prompt').last().click();
  await lab.ends('finished');
  await expect(lab.rows('model.request')).toHaveCount(8);
});
