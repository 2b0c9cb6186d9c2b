// Each parser is imported when a file of its kind is first read, so a harness
// that offers this tool starts no slower for it.
import { describeThrow } from '../../core/thrown.ts';
import type { Tool } from '../../core/types.ts';
import { page } from '../../foundations/page.ts';
import { pdfText } from './pdf.ts';
import { readSheets } from './read-sheets.ts';
import { damaged, FileRefusal } from './refusal.ts';
import type { Storage } from './storage.ts';
import { checkFile, type Checked } from './upload.ts';
import { wordText } from './word.ts';
import { workbookText } from './workbook.ts';

export function readDocument(
  storage: Pick<Storage, 'read'>,
): Tool<{ path: string; offset?: number }> {
  return {
    spec: {
      name: 'read_document',
      description:
        'Reads a Word (.docx), Excel (.xlsx) or PDF file as text. A sheet ' +
        'comes as numbered rows of JSON. A long file comes in pages.',
      parameters: {
        type: 'object',
        properties: {
          path: { type: 'string' },
          offset: { type: 'integer', minimum: 0 },
        },
        required: ['path'],
      },
    },
    async run({ path, offset = 0 }, { signal }) {
      const text = await documentText(path, await storage.read(path, signal));
      return { text: page(text || '[The file holds no text.]', offset) };
    },
  };
}

/** It checks again, since a file can reach a drive without being uploaded. */
export async function documentText(
  name: string,
  bytes: Uint8Array,
): Promise<string> {
  const file = checkFile(name, bytes);
  return textOf(file).catch((error: unknown) => {
    if (error instanceof FileRefusal) throw error;
    throw damaged(describeThrow(error).message.slice(0, 200));
  });
}

async function textOf(file: Checked): Promise<string> {
  if (file.kind === 'text') return file.text;
  if (file.kind === 'pdf') return pdfText(file.bytes);
  if (file.kind === 'docx') return wordText(file.parts);
  return workbookText(await readSheets(file.parts));
}
