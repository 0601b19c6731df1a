import { KB, MB } from '../../text/units.js';

/** Fills `target` from `offset` on, and returns how many bytes it got: 0 at the end. */
export type Fill = (target: Buffer, offset: number) => number;

/** The largest real events, a job's counters or a long stack trace, are well under 1 MB. */
const LONGEST_EVENT = 64 * MB;
const FIRST_SIZE = 256 * KB;
const NEWLINE = 10;

/** The unread part of a file, a piece at a time, so that memory does not grow with the file. */
export class ByteWindow {
  /** Holds only bytes of the file. */
  bytes: Buffer;
  position = 0;
  private store = Buffer.allocUnsafeSlow(FIRST_SIZE);

  constructor(private readonly fill: Fill) {
    this.bytes = this.store.subarray(0, 0);
  }

  /** Drops what is before `position` and reads on. False at the end, or if one event is too long. */
  extend(): boolean {
    const kept = this.bytes.subarray(this.position);
    if (kept.length >= LONGEST_EVENT) return false;
    if (kept.length === this.store.length) this.store = Buffer.allocUnsafeSlow(kept.length * 2);
    let length = kept.copy(this.store);
    for (let read = 1; read > 0 && length < this.store.length; length += read) {
      read = this.fill(this.store, length);
    }
    this.bytes = this.store.subarray(0, length);
    this.position = 0;
    return length > kept.length;
  }

  /** Where the line at `position` ends, once all of it is in `bytes`; undefined if none is left. */
  endOfLine(): number | undefined {
    let end;
    while ((end = this.bytes.indexOf(NEWLINE, this.position)) < 0) {
      if (!this.extend()) return this.position < this.bytes.length ? this.bytes.length : undefined;
    }
    return end;
  }

  readLine(): string | undefined {
    const end = this.endOfLine();
    if (end === undefined) return undefined;
    const line = this.bytes.toString('utf8', this.position, end);
    this.position = end + 1;
    return line;
  }
}

export function fillFrom(bytes: Uint8Array): Fill {
  let done = 0;
  return (target, offset) => {
    const piece = bytes.subarray(done, done + target.length - offset);
    target.set(piece, offset);
    done += piece.length;
    return piece.length;
  };
}
