import { describeThrow } from '../../core/thrown.ts';
import { encrypted, FileRefusal } from './refusal.ts';

/** Each page under its number. A page with no text is marked, not left out. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  const pages = await pagesOf(bytes);
  if (!pages.some(Boolean)) {
    const problem = 'The PDF has no text to read, so it is probably scanned.';
    const fix = 'Run text recognition (OCR) on it, or send the original.';
    throw new FileRefusal('scanned', `${problem} ${fix}`);
  }
  const none = '[No text on this page. It may be scanned.]';
  return pages.map((text, i) => `## Page ${i + 1}\n${text || none}`).join('\n');
}

async function pagesOf(bytes: Uint8Array): Promise<string[]> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  // A copy, since the parser takes the buffer away from whoever passed it.
  const copy = new Uint8Array(bytes);
  const pdf = await getDocumentProxy(copy, { verbosity: 0 }).catch((error) => {
    const isLocked = describeThrow(error).name === 'PasswordException';
    throw isLocked ? encrypted() : error;
  });
  try {
    return (await extractText(pdf)).text.map((text) => text.trim());
  } finally {
    await pdf.loadingTask.destroy();
  }
}
