import { decodeText, MAX_FILE_BYTES } from '../config/files.js';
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

/** All of standard input, or a refusal as soon as it passes `limit` bytes. */
async function readStandardInput({ stdin }: Io, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stdin as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length > limit) {
      throw new InputError(`standard input is larger than the limit of ${formatBytes(limit)}`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
