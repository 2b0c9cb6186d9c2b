/** With a line break, one entry could pass for two, or for a heading. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The same for two texts that differ only in case, width or spacing. */
export function plain(text: string): string {
  return oneLine(text.normalize('NFKC').toLowerCase());
}
