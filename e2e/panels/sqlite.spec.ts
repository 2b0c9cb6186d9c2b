import { reviewPanel } from '../support/review.ts';
import { expect, test } from '../support/test.ts';

test('the SQL console queries the run, and shows an error plainly', async ({
  lab,
}) => {
  const query = async (sql) => {
    await lab.id('sql').fill(sql);
    await lab.id('query').click();
  };
  await lab.open('sqlite', 'zh');
  await lab.run();
  await lab.id('tab-panel').click();
  await expect(lab.id('sql-status')).toHaveText('共 13 行');

  await query('DROP TABLE calls; SELECT * FROM calls');
  await expect(lab.id('sql-status')).toHaveText('no such table: calls');
  await lab.id('example').selectOption({ label: '哪些调用没成功' });
  await expect(lab.id('rows')).toContainText('denied');
  await reviewPanel(lab, 'sqlite');
  await query(
    'WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i FROM n',
  );
  await expect(lab.id('sql-status')).toHaveText('只显示前 100 行');
});
