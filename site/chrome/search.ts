import { siteUrl } from '../urls.ts';

type Hit = { url: string; excerpt: string; meta: { title: string } };

/** A term of the glossary or the exports of a file, and the chapter that teaches it. */
export type Taught = {
  names: string[];
  url: string;
  title: string;
  meaning: string;
};

type Pagefind = {
  /** `null` when a newer query has taken over. */
  debouncedSearch(
    query: string,
  ): Promise<{ results: { data(): Promise<Hit> }[] } | null>;
};

const MAX_HITS = 8;
const MAX_TEACHERS = 3;

export function setUpSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>('dialog.search');
  const input = dialog?.querySelector('input');
  const status = dialog?.querySelector('p');
  const list = dialog?.querySelector('ol');
  if (!dialog || !input || !status || !list) return;

  document
    .querySelector('[data-testid=search]')
    ?.addEventListener('click', () => dialog.showModal());
  addEventListener('keydown', (event) => {
    // The editor has its own use for this key, and takes it first.
    if (
      event.key !== 'k' ||
      !(event.ctrlKey || event.metaKey) ||
      event.defaultPrevented
    )
      return;
    event.preventDefault();
    dialog.showModal();
  });
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    list.querySelector('a')?.click();
  });
  input.addEventListener('input', async () => {
    const query = input.value;
    try {
      const hits = await hitsFor(query);
      if (!hits || query !== input.value) return;
      list.replaceChildren(...hits.map(itemFor));
      const { none = '', found = '' } = dialog.dataset;
      const count = hits.length > 0 ? found + hits.length : none;
      status.textContent = query && count;
    } catch {
      status.textContent = dialog.dataset.failed ?? '';
      dispatchEvent(new Event('download-failed'));
    }
  });
}

async function hitsFor(query: string): Promise<Hit[] | undefined> {
  const [teachers, hits] = await Promise.all([
    teachersOf(query),
    pagesWith(query),
  ]);
  if (!hits) return undefined;
  return [...teachers, ...hits].filter(
    (hit, i, all) => all.findIndex(({ url }) => url === hit.url) === i,
  );
}

async function pagesWith(query: string): Promise<Hit[] | undefined> {
  const pagefind = (await import(
    /* @vite-ignore */ siteUrl('pagefind/pagefind.js')
  )) as Pagefind;
  const found = await pagefind.debouncedSearch(query);
  if (!found) return undefined;
  return Promise.all(
    found.results.slice(0, MAX_HITS).map((result) => result.data()),
  );
}

let terms: Promise<Taught[]> | undefined;

/** Fetched once. If that fails, Pagefind answers alone, and the next query tries again. */
function loadTerms(): Promise<Taught[]> {
  // Not by the address, which on the page for a wrong one names no language.
  const lang = document.documentElement.lang.slice(0, 2);
  return (terms ??= fetch(siteUrl(`${lang}/terms.json`))
    .then((response) => response.json() as Promise<Taught[]>)
    .catch(() => {
      terms = undefined;
      return [];
    }));
}

/** Pagefind ranks by how often a word occurs, which is not where it is taught. */
async function teachersOf(query: string): Promise<Hit[]> {
  const plain = (text: string): string => text.toLowerCase().replace(/\s/g, '');
  return (await loadTerms())
    .filter(({ names }) => names.map(plain).includes(plain(query)))
    .slice(0, MAX_TEACHERS)
    .map(({ url, title, meaning }) => ({
      url,
      excerpt: meaning.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
      meta: { title },
    }));
}

function itemFor({ url, excerpt, meta }: Hit): HTMLElement {
  const item = document.createElement('li');
  item.append(
    Object.assign(document.createElement('a'), {
      href: url,
      textContent: meta.title,
    }),
    // The site's own text, which Pagefind has escaped and marked.
    Object.assign(document.createElement('p'), { innerHTML: excerpt }),
  );
  return item;
}
