// Reading and writing a range of a workbook that already exists.
import type { Clock } from '../../core/host.ts';
import { ToolError } from '../../foundations/tool-error.ts';
import { makeWorkbook } from './make.ts';
import { columnNumber, readSheets } from './read-sheets.ts';
import { OUT, type Storage } from './storage.ts';
import { checkFile } from './upload.ts';
import { plain, type Cell, type Sheet } from './workbook.ts';

/** `address` is one cell, such as `B2`, or a block, such as `A1:C10`. */
export type Range = { path: string; sheet: string; address: string };

/** In a write, `null` leaves a cell as it is, and `''` empties it. */
export type Office = {
  read(range: Range, signal?: AbortSignal): Promise<Cell[][]>;
  write(range: Range, values: Cell[][], signal?: AbortSignal): Promise<void>;
};

type Box = { top: number; left: number; height: number; width: number };

export function boxOf(address: string): Box {
  const corner = '([A-Z]{1,3})([1-9]\\d{0,5})';
  const match = new RegExp(`^${corner}(?::${corner})?$`).exec(address) ?? [];
  const [, from = '', first, to = from, last = first] = match;
  const [top, left] = [Number(first) - 1, columnNumber(from) - 1];
  const [height, width] = [Number(last) - top, columnNumber(to) - left];
  if (height > 0 && width > 0 && height * width <= 500) {
    return { top, left, height, width };
  }
  throw new ToolError('invalid', 'Name up to 500 cells, like A1:C10.');
}

type Books = {
  open(path: string, signal?: AbortSignal): Promise<Sheet[]>;
  save(path: string, sheets: Sheet[], signal?: AbortSignal): Promise<void>;
};

function officeOver(books: Books): Office {
  const rowsOf = (sheets: Sheet[], range: Range): Cell[][] => {
    const found = sheets.find(({ name }) => name === range.sheet);
    if (!found) throw noSheet(range);
    return found.rows;
  };
  return {
    async read(range, signal) {
      const { top, left, height, width } = boxOf(range.address);
      const rows = rowsOf(await books.open(range.path, signal), range);
      return Array.from({ length: height }, (_, r) =>
        Array.from({ length: width }, (_, c) =>
          plain(rows[top + r]?.[left + c] ?? null),
        ),
      );
    },
    async write(range, values, signal) {
      const { top, left } = boxOf(range.address);
      const sheets = await books.open(range.path, signal);
      const rows = rowsOf(sheets, range);
      values.forEach((cells, r) => {
        while (rows.length <= top + r) rows.push([]);
        const row = rows[top + r] ?? [];
        cells.forEach((cell, c) => {
          while (row.length <= left + c) row.push(null);
          if (cell !== null) row[left + c] = cell === '' ? null : cell;
        });
      });
      await books.save(range.path, sheets, signal);
    },
  };
}

/** Sheets in memory, by path. It touches no file. */
export function mockOffice(books = new Map<string, Sheet[]>()): Office {
  return officeOver({
    open: async (path) => books.get(path) ?? [{ name: 'Sheet1', rows: [] }],
    save: async (path, sheets) => void books.set(path, sheets),
  });
}

/** It writes a file anew from its values, so it changes only those in OUT. */
export function localOffice(storage: Storage, clock: Clock): Office {
  return officeOver({
    async open(path, signal) {
      const file = checkFile(path, await storage.read(path, signal));
      if (file.kind === 'xlsx') return readSheets(file.parts);
      throw new ToolError('invalid', `${path} is not a workbook.`);
    },
    async save(path, sheets, signal) {
      if (!new RegExp(`^${OUT}/[^/\\\\]+$`).test(path)) {
        const why = `Changing ${path} would lose its formulas and formats.`;
        throw new ToolError('denied', `${why} Use write_workbook.`);
      }
      await storage.write(
        path,
        await makeWorkbook(sheets, clock.now()),
        signal,
      );
    },
  });
}

export function noSheet({ path, sheet }: Range): ToolError {
  return new ToolError('failed', `There is no sheet "${sheet}" in ${path}.`);
}
