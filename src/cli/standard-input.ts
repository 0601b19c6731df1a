import { InputError } from '../text/input-error.js';
import { formatBytes } from '../text/units.js';
import type { Io } from './io.js';

/** All of standard input, or a refusal as soon as it passes `limit` bytes. */
export async function readStandardInput({ stdin }: Io, limit: number): Promise<Buffer> {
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
