import { NOT_FOUND_FILE } from '../protocol.ts';

/** From the cache, as a static host would answer; failing that, from the host. */
export async function answer(
  request: Request,
  root: URL,
  cacheName: string,
): Promise<Response> {
  const stored = (url: string | URL): Promise<Response | undefined> =>
    caches.match(url, { cacheName }).catch(() => undefined);
  const { origin, pathname, search } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, '/');

  const found = await stored(address);
  if (found) return found;
  if (request.mode !== 'navigate') return fetch(request);
  if (await stored(`${address}/`))
    return Response.redirect(`${address}/${search}`);
  try {
    // It may be a newer page, or another site's that lives below this one.
    return await fetch(request);
  } catch (error) {
    const page = await stored(new URL(NOT_FOUND_FILE, root));
    if (!page) throw error;
    return new Response(page.body, { status: 404, headers: page.headers });
  }
}
