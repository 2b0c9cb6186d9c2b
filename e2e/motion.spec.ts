import { expect, test } from './support/test.ts';

for (const reducedMotion of ['reduce', 'no-preference']) {
  const moves = reducedMotion !== 'reduce';

  test(
    `with reduced motion at ${reducedMotion}, things ${moves ? 'move' : 'stand still'}`,
    { tag: '@course' },
    async ({ lab, page }) => {
      await page.emulateMedia({ reducedMotion });
      await page.addInitScript(() => {
        for (const type of ['animationstart', 'transitionrun'])
          addEventListener(type, () => (window.hasAnimated = true), true);
      });

      async function expectMotion(isExpected) {
        const before = await lab.id('step-count').innerText();
        await expect(lab.id('step-pause')).toHaveCount(Number(isExpected));
        // Two steps of a replay, had there been one.
        if (!isExpected) await page.waitForTimeout(700);
        const count = expect(lab.id('step-count'));
        await (isExpected ? count.not : count).toHaveText(before);
      }

      await page.goto('en/');
      await lab.id('trace').scrollIntoViewIfNeeded();
      await expect(lab.id(moves ? 'step-pause' : 'way')).toBeVisible();
      await expectMotion(moves);

      await lab.open('permissions');
      await lab.run();
      await expectMotion(moves);
      expect(await page.evaluate(() => Boolean(window.hasAnimated))).toBe(
        moves,
      );

      if (moves) return;
      // A replay that the reader asks for still plays.
      await lab.id('step-play').click();
      await expectMotion(true);
    },
  );
}
