/** A place in a user's file. Lines and columns count from 1. */
export interface Location {
  file: string;
  line?: number;
  column?: number;
}

export function formatLocation({ file, line }: Location): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** Bad usage or input. The message names the cause; the CLI prints it and exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly reason: string,
    readonly location?: Location,
  ) {
    super(location ? `${formatLocation(location)}: ${reason}` : reason);
  }
}
