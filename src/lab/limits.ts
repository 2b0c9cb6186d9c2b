/** Past each of these, the lab refuses or ends the run, and says which. */
export const LIMITS = {
  /** Time spent waiting for the reader does not count. */
  runMs: 10_000,
  /** An edited file, a share link once unpacked, a request to a real model. */
  fileBytes: 1_000_000,
  importBytes: 10_000_000,
  keptLogLines: 1000,
  logLines: 100_000,
  events: 50_000,
  traceChars: 64_000_000,
};

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
