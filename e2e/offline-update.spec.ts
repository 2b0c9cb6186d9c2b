// A new version reaches the host while the course is in use.
import { readFileSync } from 'node:fs';
import { NEWS } from './support/host.ts';
import { CALCULATOR, labOn, offByOne } from './support/lab.ts';
import { offlineOn, test } from './support/offline.ts';
import { expect } from './support/test.ts';

const COURSE = { tag: '@course' };

const versionIn = (root) =>
  JSON.parse(readFileSync(`${root}/offline.json`, 'utf8')).version;

const termsIn = (page) =>
  page.evaluate(async () => (await fetch('/en/terms.json')).text());

/** A tab in which saving fails, as it does when storage is full. */
async function tabThatCannotSave(context) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full.', 'QuotaExceededError');
    };
  });
  return { page, lab: labOn(page, 'plain'), offline: offlineOn(page) };
}

test(
  'an update waits to be asked, keeps the last keystroke, and leaves another tab whole',
  COURSE,
  async ({ lab, page, context, host, nextVersion }) => {
    const offline = offlineOn(page);
    await lab.open();
    await offline.save();
    const other = await tabThatCannotSave(context);
    await other.lab.open('shell-tool');
    await other.lab.paste(CALCULATOR, offByOne());

    host.deploy(nextVersion);
    host.asked.length = 0;
    await offline.button.click();
    await offline.is('update-ready');
    await expect(other.lab.id('offline-news')).toContainText(
      'An update is ready',
    );
    expect(host.asked.filter((url) => url.startsWith('/lab/'))).toHaveLength(2);
    await host.stop();
    await page.reload();
    expect(await offline.version()).toBe(versionIn('dist'));

    await lab.paste(CALCULATOR, offByOne());
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type('// last');
    await offline.button.click();
    await offline.press('Update and reload');
    await expect(lab.id('notice')).toContainText(
      'both your edit and the update',
    );
    expect(await offline.version()).toBe(versionIn(nextVersion));
    expect(await lab.copy(CALCULATOR)).toBe(`// ${NEWS}\n${offByOne()}// last`);
    await offline.is('saved');

    // The other tab still gets the old files, also from a worker started afresh.
    await expect(other.offline.bar).toContainText('The course was updated');
    const devtools = await context.newCDPSession(page);
    await devtools.send('ServiceWorker.enable');
    await devtools.send('ServiceWorker.stopAllWorkers');
    expect(await termsIn(page)).toContain(NEWS);
    expect(await termsIn(other.page)).not.toContain(NEWS);
    await other.lab.download('download');
    await other.offline.bar.getByRole('button', { name: 'Reload' }).dblclick();
    await expect(other.offline.bar).toContainText('work that is not saved');
    expect(await other.lab.copy(CALCULATOR)).toBe(offByOne());

    const old = async () =>
      (await offline.caches()).join().includes(versionIn('dist'));
    expect(await old()).toBe(true);
    await other.page.close();
    await expect(async () => {
      await page.reload();
      await offline.is('saved');
      expect(await old()).toBe(false);
    }).toPass({ timeout: 20_000 });
  },
);

test(
  'updating does not reload a tab whose work is only in memory',
  COURSE,
  async ({ lab, page, context, host, nextVersion }) => {
    await lab.open();
    await offlineOn(page).save();
    const tab = await tabThatCannotSave(context);
    await tab.lab.open();
    await tab.lab.paste(CALCULATOR, offByOne());
    host.deploy(nextVersion);
    await tab.offline.button.click();
    await tab.offline.is('update-ready');
    await tab.offline.press('Update and reload');
    await expect(tab.offline.bar).toContainText('work that is not saved');
    await tab.lab.run();
    await expect(tab.lab.answer()).toContainText('14');
  },
);

test(
  'one stale file fails the whole update, and a whole one applies once the tabs close',
  COURSE,
  async ({ page, context, host, nextVersion }) => {
    const offline = offlineOn(page);
    await page.goto('en/');
    await offline.save();
    host.deploy(nextVersion);
    let stale;
    host.meddle = ({ url }, response) =>
      url.startsWith(`/${stale}?`) &&
      response.end(readFileSync(`dist/${stale.replace(/\/$/, '/index.html')}`));

    stale = 'en/terms.json';
    await offline.button.click();
    await expect(offline.status).toContainText('right file for /en/terms.json');
    await offline.is('update-failed');
    stale = 'zh/map/';
    await offline.press('Try again');
    await expect(offline.status).toContainText('right file for /zh/map/');
    expect(await termsIn(page)).not.toContain(NEWS);

    host.meddle = undefined;
    await offline.press('Try again');
    await offline.is('update-ready');
    await host.stop();
    await expect(async () => {
      await context.pages()[0]?.close();
      const next = await context.newPage();
      await next.goto('zh/map/');
      expect(await offlineOn(next).version()).toBe(versionIn(nextVersion));
    }).toPass({ timeout: 20_000 });
  },
);

test(
  'with no copy, a tab that is open across a deploy is told to reload',
  COURSE,
  async ({ lab, page, host, nextVersion }) => {
    const { bar, version } = offlineOn(page);
    await lab.open();
    await lab.paste(CALCULATOR, offByOne());
    host.deploy(nextVersion);
    await lab.menu('download');
    await expect(bar.locator('[aria-live]')).toContainText(
      'The course was updated',
    );
    await bar.getByRole('button', { name: 'Reload' }).click();
    await expect(lab.id('notice')).toContainText(
      'both your edit and the update',
    );
    expect(await version()).toBe(versionIn(nextVersion));

    // A download that fails for another reason is not blamed on an update.
    await host.stop();
    await offlineOn(page).button.click();
    await expect(bar).toContainText('needs the network');
  },
);
