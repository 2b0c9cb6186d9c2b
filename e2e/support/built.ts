// A built site, read from the disk and parsed by the browser, with no script run.
import { existsSync, globSync, readFileSync, statSync } from 'node:fs';

/** Stands for whatever host a site without SITE_URL is on. It is never asked. */
const ANY_HOST = 'https://any.invalid';

function factsOf(html) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const all = (selector) => [...page.querySelectorAll(selector)];
  const values = (selector, name) =>
    all(selector).map((element) => element.getAttribute(name));
  const pairs = (selector, keyOf, name) =>
    all(selector).map((element) => [
      keyOf(element),
      element.getAttribute(name),
    ]);
  return {
    lang: page.documentElement.lang,
    titles: all('head title').map((title) => title.textContent),
    meta: pairs(
      'meta[content]',
      (m) => m.name || m.getAttribute('property'),
      'content',
    ),
    canonical: values('link[rel=canonical]', 'href'),
    alternates: pairs('link[rel=alternate]', (link) => link.hreflang, 'href'),
    ids: values('[id]', 'id'),
    links: [
      ...['href', 'src', 'component-url', 'renderer-url'].flatMap((name) =>
        values(`[${name}]`, name),
      ),
      ...values('[property="og:image"]', 'content'),
      // What the lab fetches later is named in its props.
      ...[
        ...values('[props]', 'props'),
        ...values('[data-compare]', 'data-compare'),
      ].flatMap((json) => json.match(/(?<=")(\/[\w-]+)?\/lab\/[^"]+/g) ?? []),
    ],
  };
}

/** `page` is only a parser here. */
export async function readSite(page, { root, base = '/', origin }) {
  const home = (origin ?? ANY_HOST) + base;
  const pages = new Map();
  for (const file of globSync('**/*.html', { cwd: root }).sort()) {
    const html = readFileSync(`${root}/${file}`, 'utf8');
    const path = file.replaceAll('\\', '/').replace(/index\.html$/, '');
    pages.set(path, { path, html, ...(await page.evaluate(factsOf, html)) });
  }
  return { root, base, origin, home, pages };
}

/** Each link to the site's own host that leads to no file, or to no anchor in it. */
export function brokenLinks({ root, home, pages }) {
  const isFile = (path) => existsSync(path) && statSync(path).isFile();
  function leadsSomewhere(url) {
    if (url.origin !== new URL(home).origin) return true;
    if (!url.href.startsWith(home)) return false;
    const path = decodeURI(url.pathname).slice(new URL(home).pathname.length);
    const target = pages.get(path);
    if (!target) return isFile(`${root}/${path}`);
    return (
      !url.hash || target.ids.includes(decodeURIComponent(url.hash.slice(1)))
    );
  }
  return [...pages.values()].flatMap(({ path, links }) =>
    links
      .filter((link) => !leadsSomewhere(new URL(link, home + path)))
      .map((link) => `${link} in /${path}`),
  );
}
