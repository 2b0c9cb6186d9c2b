import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('two users, a forged token and twenty refreshes', async ({ lab }) => {
  const press = async (button, verdict) => {
    await lab.id(`users-${button}`).click();
    await expect(lab.id('verdict')).toContainText(verdict);
  };
  await lab.open('multi-user');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('card-ann')).toContainText('pay.csv');
  await press('read', 'outside the workspace');
  await press('task', 'bo · waiting');
  await lab.id('users-token').selectOption('forged');
  await press('read', 'No user.');
  await lab.id('users-token').selectOption('own');
  await press('finish', 'I made');
  await expect(lab.id('card-bo')).toContainText('out/summary.xlsx');
  await reviewPanel(lab, 'multi-user');
  await press('race', 'Refreshes sent: 1. Callers with a token: 20.');
});
