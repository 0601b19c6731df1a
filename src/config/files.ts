import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '../text/input-error.js';
import { formatBytes, MB } from '../text/units.js';

/** A job's whole conf, the largest kind of config, stays under 1 MB. */
export const MAX_FILE_BYTES = 16 * MB;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'this is a folder, not a file',
  ELOOP: 'its symbolic links go round in a circle',
};

/** Runs a file operation, and turns its failure into an error that names the cause. */
export function onFile<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(FILE_ERRORS[code] ?? message, { file });
  }
}

/** Reads at most `limit` bytes. A pipe has no size to check beforehand. */
export function readStart(file: string, limit: number): Buffer {
  return onFile(file, () => {
    const descriptor = openSync(file, 'r');
    try {
      const stats = fstatSync(descriptor);
      const buffer = Buffer.allocUnsafe(Math.min(limit, stats.isFile() ? stats.size : Infinity));
      let length = 0;
      for (let read = 1; read > 0 && length < buffer.length; length += read) {
        read = readSync(descriptor, buffer, length, buffer.length - length, null);
      }
      return buffer.subarray(0, length);
    } finally {
      closeSync(descriptor);
    }
  });
}

export function readBytes(file: string, limit = MAX_FILE_BYTES): Buffer {
  const bytes = readStart(file, limit + 1);
  if (bytes.length <= limit) return bytes;
  throw new InputError(`the file is larger than the limit of ${formatBytes(limit)}`, { file });
}

/** A byte order mark or an XML declaration may name another encoding. */
const SNIFFING = { defaultEncoding: 'UTF-8', maxBytes: 100 };

export function encodingOf(bytes: Uint8Array): string {
  return getEncoding(bytes, SNIFFING);
}

export function decodeText(bytes: Uint8Array): string {
  return decodeBuffer(bytes as Buffer, SNIFFING);
}

export function readTextFile(file: string, limit = MAX_FILE_BYTES): string {
  return decodeText(readBytes(file, limit));
}

/** All of a stream, or undefined as soon as it passes `limit` bytes. */
export async function readStream(
  stream: AsyncIterable<Uint8Array>,
  limit: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
