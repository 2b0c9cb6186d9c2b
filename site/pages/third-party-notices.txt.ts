import type { APIRoute } from 'astro';
import { packagesInSite } from '../notices/in-site.ts';
import { noticesFor } from '../notices/text.ts';

export const GET: APIRoute = () =>
  new Response(Buffer.from(noticesFor(packagesInSite())), {
    headers: { 'content-type': 'text/plain; charset=utf-8' },
  });
