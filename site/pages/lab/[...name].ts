import type { APIRoute, GetStaticPaths } from 'astro';
import { labFiles } from '../../build/assets.ts';

const TYPES: Record<string, string> = {
  js: 'text/javascript',
  css: 'text/css',
  json: 'application/json',
};

export const getStaticPaths: GetStaticPaths = async () => {
  const paths = [];
  // One by one, since each may be a whole bundler's work.
  for (const { path, content } of labFiles)
    paths.push({ params: { name: await path() }, props: { content } });
  return paths;
};

export const GET: APIRoute = async ({ params: { name = '' }, props }) =>
  new Response(await props.content(), {
    headers: {
      'content-type': `${TYPES[name.split('.').at(-1) ?? '']}; charset=utf-8`,
    },
  });
