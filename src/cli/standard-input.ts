import { decodeText, MAX_FILE_BYTES, readStream } from '../config/files.js';
import { InputError } from '../text/input-error.js';
import { formatBytes, GB } from '../text/units.js';
import type { Io } from './io.js';

export const STANDARD_INPUT = 'standard input';

/** A pipe must be held whole. A larger `.jhist` is streamed when it is given as a file. */
export function readPipedRun(io: Io): Promise<Buffer> {
  return readStandardInput(io, GB);
}

export async function readPipedConfig(io: Io): Promise<string> {
  return decodeText(await readStandardInput(io, MAX_FILE_BYTES));
}

async function readStandardInput({ stdin }: Io, limit: number): Promise<Buffer> {
  const bytes = await readStream(stdin as AsyncIterable<Buffer>, limit);
  if (bytes) return bytes;
  throw new InputError(`standard input is larger than the limit of ${formatBytes(limit)}`);
}
