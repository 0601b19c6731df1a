import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '../text/input-error.js';
import { formatBytes, MB } from '../text/units.js';

/** A job's whole conf, the largest kind of config, stays under 1 MB. */
export const MAX_FILE_BYTES = 16 * MB;

const UTF_8 = new TextDecoder();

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

/** The encoding that an XML declaration at the start of the text names. */
export function declaredEncoding(text: string): string | undefined {
  return /^<\?xml[^>]{0,40}encoding\s?=\s?["']([\w.-]+)/.exec(text)?.[1];
}

/** The encoding that a byte order mark or an XML declaration states; otherwise UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const declared = declaredEncoding(UTF_8.decode(bytes.subarray(0, 100))) ?? 'utf-8';
  return bytes[0] === 0xef || /^utf/i.test(declared) ? 'utf-8' : declared;
}

export function decodeText(bytes: Uint8Array, file = 'standard input'): string {
  const encoding = encodingOf(bytes);
  try {
    return (encoding === 'utf-8' ? UTF_8 : new TextDecoder(encoding)).decode(bytes);
  } catch {
    throw new InputError(`unknown encoding "${encoding}"`, { file, line: 1 });
  }
}

export function readTextFile(file: string, limit = MAX_FILE_BYTES): string {
  return decodeText(readBytes(file, limit), file);
}
