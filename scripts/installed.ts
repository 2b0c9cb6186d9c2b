import { readSource } from '#src/course/sources.ts';

export const INSTALLED = Object.keys(
  JSON.parse(readSource('package.json')).dependencies,
);

/** npm installs these with the package. Whatever else is used gets bundled. */
export function isInstalled(id: string): boolean {
  return INSTALLED.some((name) => `${id}/`.startsWith(`${name}/`));
}
