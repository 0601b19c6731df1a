// Decodes the part of Avro that history files use. A general library would build every string of
// every counter, and would trust the lengths in a damaged file.

/** The bytes being decoded. Reading past their end throws `OUT_OF_BYTES`. */
interface Cursor {
  bytes: Buffer;
  position: number;
}

/** With `keep` false, it steps over the value and builds nothing. */
export type Decoder = (cursor: Cursor, keep: boolean) => unknown;

/** Whether a record's field is worth building. */
type Wanted = (record: string, field: string) => boolean;

type Schema =
  | string
  | Schema[]
  | {
      type: string;
      name?: string;
      fields?: { name: string; type: Schema }[];
      symbols?: string[];
      items?: Schema;
      values?: Schema;
    };

export const OUT_OF_BYTES = new Error('the data ends inside a value');

/** A zigzag varint. Past 2^53, as in TeraGen's checksum counter, it is only approximate. */
function long(cursor: Cursor): number {
  let value = 0;
  let sign = 0;
  for (let scale = 0.5; scale < 2 ** 64; scale *= 128) {
    const byte = cursor.bytes[cursor.position++];
    if (byte === undefined) throw OUT_OF_BYTES;
    if (scale < 1) sign = byte & 1;
    value += scale < 1 ? (byte & 0x7f) >> 1 : (byte & 0x7f) * scale;
    if (byte < 0x80) return sign ? -value - 1 : value;
  }
  throw new Error('a number is too long');
}

function string(cursor: Cursor, keep: boolean): string {
  const length = long(cursor);
  if (length < 0) throw new Error('a length is negative');
  const end = (cursor.position += length);
  if (end > cursor.bytes.length) throw OUT_OF_BYTES;
  return keep ? cursor.bytes.toString('utf8', end - length, end) : '';
}

function blocks(item: Decoder): Decoder {
  return (cursor, keep) => {
    const items = keep ? ([] as unknown[]) : undefined;
    for (let count = long(cursor); count !== 0; count = long(cursor)) {
      // A negative count is followed by the block's size in bytes.
      if (count < 0) long(cursor);
      for (let left = Math.abs(count); left > 0; left--) {
        const start = cursor.position;
        const value = item(cursor, keep);
        if (cursor.position === start) throw new Error('a list has items of no size');
        items?.push(value);
      }
    }
    return items;
  };
}

function choose<Choice>(choices: Choice[], cursor: Cursor): Choice {
  const choice = choices[long(cursor)];
  if (choice === undefined) throw new Error('a value is not one that the schema lists');
  return choice;
}

function record(name: string, fields: [string, Decoder][], wanted: Wanted): Decoder {
  const steps = fields.map(([field, decode]) => ({ field, decode, kept: wanted(name, field) }));
  return (cursor, keep) => {
    const value = keep ? ({} as Record<string, unknown>) : undefined;
    for (const { field, decode, kept } of steps) {
      if (value && kept) value[field] = decode(cursor, true);
      else decode(cursor, false);
    }
    return value;
  };
}

/** A decoder for the writer's schema. Unions come out unwrapped. */
export function compileSchema(schemaText: string, wanted: Wanted): Decoder {
  const named = new Map<string, Decoder>([
    ['null', () => null],
    ['boolean', (cursor) => long(cursor) !== 0],
    ['int', long],
    ['long', long],
    ['string', string],
  ]);

  function compile(schema: Schema): Decoder {
    if (typeof schema === 'string') {
      const decoder = named.get(schema.slice(schema.lastIndexOf('.') + 1));
      if (!decoder) throw new Error(`unknown type "${schema}"`);
      return decoder;
    }
    if (Array.isArray(schema)) {
      const branches = schema.map(compile);
      return (cursor, keep) => choose(branches, cursor)(cursor, keep);
    }
    const { type, name = '', fields, symbols, items, values } = schema;
    if (items) return blocks(compile(items));
    if (values) {
      const value = compile(values);
      return blocks((cursor, keep) => [string(cursor, keep), value(cursor, keep)]);
    }
    if (!fields && !symbols) return compile(type);
    if (fields?.length === 0) throw new Error(`the record "${name}" is empty`);
    const shortName = name.slice(name.lastIndexOf('.') + 1);
    const decoder: Decoder = fields
      ? record(
          shortName,
          fields.map((field) => [field.name, compile(field.type)]),
          wanted,
        )
      : (cursor) => choose(symbols ?? [], cursor);
    named.set(shortName, decoder);
    return decoder;
  }

  return compile(JSON.parse(schemaText) as Schema);
}
