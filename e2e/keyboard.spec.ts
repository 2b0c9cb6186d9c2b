import { readSource } from '../src/course/sources.ts';
import { keysOn } from './support/keys.ts';
import { LOOP } from './support/lab.ts';
import { NARROW } from './support/layout.ts';
import { expect, test } from './support/test.ts';

const COURSE = { tag: '@course' };

test.describe('with the full editor', () => {
  test.use({ editor: 'monaco' });

  test('a whole exercise needs no mouse', COURSE, async ({ lab, page }) => {
    const { press, tabTo, backTo, skipToLab, focused } = keysOn(page);
    const { id } = lab;
    await lab.open();
    await expect(lab.monaco).toBeVisible();
    await skipToLab();
    await backTo(id('mode-exercise'));
    await press('Enter');
    await tabTo(id('check'));
    await press('Enter');
    await lab.ends('failed');

    // Tab passes through the editor, both ways, and changes nothing.
    await tabTo(id('show-in-trace').first());
    expect(JSON.stringify(await lab.storedWork())).not.toContain('createAgent');
    await press('Enter');
    await expect(id('trace').locator('[aria-current] > .row')).toBeFocused();
    await backTo(id('hints'));
    await press('Enter');
    await tabTo(id('hint-list').getByRole('button'));
    while (await id('hint-list').getByRole('button').count())
      await press('Enter');

    await tabTo(id('editor'));
    await page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      readSource(LOOP),
    );
    for (const key of ['ControlOrMeta+a', 'ControlOrMeta+v', 'Tab'])
      await press(key);
    await expect(id('editor').locator(focused), 'now Tab indents').toHaveCount(
      1,
    );
    await press('Escape');
    await expect(id('run')).toBeFocused();
    await press('ControlOrMeta+Shift+Enter');
    await lab.ends('passed');
    await tabTo(id('checks').getByRole('link'));
    await page.keyboard.press('Enter');
    await expect(page).not.toHaveURL(/agent-loop/);
  });
});

test(
  'a question, the steps, the tabs and the dividers',
  COURSE,
  async ({ lab, page }) => {
    const { press, tabTo, backTo, skipToLab } = keysOn(page);
    const { id } = lab;
    await lab.open('permissions');
    await skipToLab();
    await press('Enter');
    await expect(id('approval')).toBeFocused();
    await press('Enter');
    await expect(lab.root).toHaveAttribute('data-state', 'waiting');
    await tabTo(id('approve'));
    await press('Enter');
    await expect(lab.root).toHaveAttribute('data-outcome', 'finished');
    await expect(id('run')).toBeFocused();

    await backTo(id('divider-lesson'));
    await press('ArrowLeft');
    await expect(id('divider-lesson')).toHaveAttribute('aria-valuenow', '44');
    await tabTo(id('divider-code'));
    const before = (await id('editor').boundingBox()).height;
    await press('ArrowDown');
    expect((await id('editor').boundingBox()).height).toBeGreaterThan(before);

    await tabTo(id('tab-trace'));
    for (const [key, name] of [
      ['ArrowRight', 'Checks'],
      ['End', 'Compare'],
      ['ArrowRight', 'Trace'],
    ]) {
      await press(key);
      await expect(
        page.getByRole('tab', { name, selected: true }),
      ).toBeFocused();
      await expect(page.getByRole('tabpanel', { name })).toBeVisible();
    }

    await tabTo(id('step-forward'));
    await press('Enter');
    await expect(id('step-forward'), 'at the last step').toBeFocused();
    await tabTo(id('scrub'));
    await press('Home');
    await press('ArrowRight');
    await expect(id('scrub')).toHaveAttribute(
      'aria-valuetext',
      /^2 \/ \d+, Request/,
    );
    const current = id('trace').locator('[aria-current] > .row');
    await tabTo(current);
    await press('ArrowDown');
    await expect(id('step-count')).toHaveText(/^3 /);
    await expect(current).toBeFocused();
    await tabTo(id('saw-next'));
    await press('Enter');
    await expect(id('request')).toBeVisible();
    await expect(current).toBeFocused();
    await tabTo(id('files-then'));
    await press('Enter');
    await expect(page.getByRole('tabpanel', { name: 'Files' })).toBeFocused();
    await tabTo(id('files-now'));
    await press('Enter');
  },
);

test(
  'the menu, a notice, the dialog and a panel keep the focus',
  COURSE,
  async ({ lab, page }) => {
    const { press, tabTo, backTo, skipToLab } = keysOn(page);
    const { id } = lab;
    await lab.open('audit-log', 'zh');
    await skipToLab();
    await tabTo(id('more'));
    await press('Enter');
    await tabTo(id('file-list'));
    await expect(id('share')).toBeHidden();
    await backTo(id('more'));
    await press('Enter');
    await tabTo(id('share'));
    await press('Enter');
    await expect(id('more')).toBeFocused();
    await tabTo(id('notice').getByRole('button').last());
    await press('Enter');
    await expect(lab.root).toBeFocused();

    await press('ControlOrMeta+Enter');
    await lab.ends('finished');
    await tabTo(id('tab-trace'));
    await press('ArrowRight');
    await press('ArrowRight');
    await tabTo(id('verify'));
    await press('Enter');
    await expect(id('verdict')).toContainText('intact');
    await expect(id('verify')).toBeFocused();
    await tabTo(id('unanchor'));
    await press('Enter');
    await expect(id('unanchor')).toBeDisabled();
    await expect(id('unanchor')).toBeFocused();

    await tabTo(id('choose-model'));
    await press('Enter');
    await expect(id('live-provider')).toBeFocused();
    await press('Escape');
    await expect(id('choose-model')).toBeFocused();
  },
);

test(
  'the focus follows a lesson’s button into the lab',
  COURSE,
  async ({ lab, page }) => {
    const { press, focused } = keysOn(page);
    await page.setViewportSize(NARROW);
    await lab.open();
    await lab.id('try-starter').focus();
    await press('Enter');
    await expect(page.locator('.lab:focus-within')).toBeVisible();
    await lab.id('side-lesson').press('Enter');
    await page.locator('[data-cue*=\'"kind":"exercise"\']').first().focus();
    await press('Enter');
    await expect(lab.id('editor').locator(focused)).toHaveValue(/createAgent/);
  },
);

test(
  'a layer of the playground moves to the end, and says where it is',
  COURSE,
  async ({ lab, page }) => {
    const { press, tabTo } = keysOn(page);
    await page.goto('en/playground/');
    await lab.ready();
    const stack = lab.id('switches').locator('section').first();
    const inward = stack.getByRole('button', { name: /inward/ });
    const button = page.getByLabel(
      await inward.first().getAttribute('aria-label'),
    );
    const count = await inward.count();
    await tabTo(button);
    for (let place = 2; place <= count; place++) {
      await press('Enter');
      await expect(stack.getByRole('status')).toContainText(
        `${place} of ${count}`,
      );
      await expect(button).toBeFocused();
    }
    await expect(button).toBeDisabled();
  },
);
