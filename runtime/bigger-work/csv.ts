export type Csv = { rows: string[][]; separator: string };

/** Reads what spreadsheets write: commas, semicolons or tabs, and quotes. */
export function readCsv(file: string): Csv {
  const [start = '', declared] =
    /^\uFEFF?(?:sep=([,;|\t])\r?\n)?/.exec(file) ?? [];
  const text = file.slice(start.length);
  const separator = declared ?? separatorOf(text);
  // A quoted part, if the cell starts with one; the rest; and what ends it.
  const cell = new RegExp(
    `(?:"([^"]*(?:""[^"]*)*)"?)?([^${separator}\\r\\n]*)(\\r\\n|[^]|$)`,
    'g',
  );
  const rows: string[][] = [];
  let row: string[] = [];
  for (const [all, quoted = '', rest = '', end] of text.matchAll(cell)) {
    if (all === '' && row.length === 0) break;
    row.push(quoted.replaceAll('""', '"') + rest);
    if (end === separator) continue;
    rows.push(row);
    row = [];
  }
  return { rows, separator };
}

/** The one that most of the first lines hold. A decimal comma loses a tie. */
function separatorOf(text: string): string {
  const lines = text
    .slice(0, 10_000)
    .replace(/"[^"]*"/g, '')
    .split(/[\r\n]+/);
  const count = (mark: string): number =>
    lines.filter((line) => line.includes(mark)).length;
  const [best = ','] = ['\t', ';', ','].sort((a, b) => count(b) - count(a));
  return count(best) > 0 ? best : ',';
}

/** With a byte order mark, without which Excel garbles Chinese. */
export function writeCsv(rows: string[][], separator: string): string {
  const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;
  const lines = rows.map((row) => `${row.map(quoted).join(separator)}\r\n`);
  return `\uFEFF${lines.join('')}`;
}

/** A spreadsheet would compute this cell. A plain -80 is only a number. */
export function looksLikeFormula(cell: string): boolean {
  const text = cell.normalize('NFKC').trim();
  const signedNumber = /^[+-][$€£¥]?([\d.][\d.,' ]*(e[+-]?\d+)?[%€]?)?$/i;
  return /^[=+\-@]/.test(text) && !signedNumber.test(text);
}

/** Quotes do not help: they are gone before the cell is looked at. */
export function defuse(cell: string): string {
  return looksLikeFormula(cell) ? `'${cell}` : cell;
}
