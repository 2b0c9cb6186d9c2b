import { FileRefusal } from './refusal.ts';
import { repack, type Parts } from './unpack.ts';
import type { Cell, Sheet } from './workbook.ts';

export async function readSheets(parts: Parts): Promise<Sheet[]> {
  checkArea(parts);
  const { default: read } = await import('read-excel-file/universal');
  const sheets = await read(repack(withErrorsAsText(parts)));
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data as Cell[][],
  }));
}

const ERROR =
  /(<(?:\w+:)?c\s[^<>]{0,200}?\bt=["'])e(?=["'][^<>]{0,200}(?<!\/)>)/g;
/** A formula with no saved result. A `t="str"` one may have saved `""`. */
const UNCALCULATED =
  /<c\s(?![^<>]{0,200}t="str")([^<>]{0,200})><f\b[^<>]{0,200}(?:\/>|>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** The parser takes both for empty, and a sum would then look complete. */
function withErrorsAsText(parts: Parts): Parts {
  const changed = new Map(parts);
  for (const [name, bytes] of parts) {
    if (!/^xl\/worksheets\/[^/]+\.xml$/.test(name)) continue;
    const xml = new TextDecoder()
      .decode(bytes)
      .replace(UNCALCULATED, (_, attributes: string) => {
        const place = /\br="\w+"/.exec(attributes)?.[0] ?? '';
        return `<c ${place} t="str"><v>#NOT_CALCULATED</v></c>`;
      })
      .replace(ERROR, '$1str');
    changed.set(name, new TextEncoder().encode(xml));
  }
  return changed;
}

/** `A` is 1, and `AA` is 27. */
export function columnNumber(letters: string): number {
  return [...letters].reduce((n, one) => n * 26 + one.charCodeAt(0) - 64, 0);
}

const MAX_CELLS = 5_000_000;
const FILLED =
  /<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Z]+)(\d+)["'][^<>]{0,200}(?<!\/)>/g;

/** The parser fills the gaps, so one far-off cell can cost gigabytes. */
function checkArea(parts: Parts): void {
  let cells = 0;
  for (const [name, bytes] of parts) {
    if (!name.endsWith('.xml')) continue;
    let [width, height] = [0, 0];
    const xml = new TextDecoder().decode(bytes);
    for (const [, column = '', row] of xml.matchAll(FILLED)) {
      width = Math.max(width, columnNumber(column));
      height = Math.max(height, Number(row));
    }
    cells += width * height;
  }
  if (cells <= MAX_CELLS) return;
  const problem = `The sheets span more than ${MAX_CELLS} cells.`;
  throw new FileRefusal(
    'too-large',
    `${problem} Remove far-off cells, or split.`,
  );
}
