import { globSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { importsIn, readSource } from '#src/course/sources.ts';
import { LIBRARIES } from '#src/lab/libraries.ts';
import { folderOf, withDependencies } from './packages.ts';

/** The sources that can reach a browser. Of an Astro file, only its scripts do. */
const SOURCES = '{site,content,runtime,src/{lab,mock}}/**/*.{ts,tsx,astro}';
const BUILD_ONLY = /\.(test|d|config)\.ts$|^site\/(build|pages)\/.*\.ts$/;

/** What the bundler adds to the shell, in site/build/scripts.ts. */
const INJECTED = ['buffer'];

/** Tools that put code or styles of their own in the site, but not their dependencies. */
const TOOLS = [
  'astro',
  '@astrojs/preact',
  '@astrojs/starlight',
  '@expressive-code/core',
  '@expressive-code/plugin-frames',
  '@expressive-code/plugin-text-markers',
  'mermaid',
  'pagefind',
  'rolldown',
  'vite',
];

/** The folder of each package that has code in the built site. */
export function packagesInSite(): string[] {
  const ids = globSync(SOURCES)
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => !BUILD_ONLY.test(path))
    .flatMap((path) => importsIn(browserCode(path)))
    .filter((id) => /^[@\w][^:]*$/.test(id) && !isBuiltin(id));
  const libraries = [...ids, ...LIBRARIES, ...INJECTED]
    .map((id) => id.split('/', id.startsWith('@') ? 2 : 1).join('/'))
    .filter((name) => !TOOLS.includes(name));
  return [
    ...withDependencies(libraries.map((name) => folderOf(name))),
    ...TOOLS.map((name) => folderOf(name)),
  ];
}

function browserCode(path: string): string {
  const text = readSource(path).replace(/^import type [^;]*;/gm, '');
  if (!path.endsWith('.astro')) return text;
  return [...text.matchAll(/<script>([^]*?)<\/script>/g)]
    .map(([, script]) => script)
    .join('\n');
}
