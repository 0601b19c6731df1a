/** What compressing map output costs and saves. Times are nanoseconds for an uncompressed byte. */
export interface CodecCost {
  compress: number;
  decompress: number;
  /** Compressed over raw size, for data that no run has measured. */
  ratio: number;
}

export const SNAPPY = 'org.apache.hadoop.io.compress.SnappyCodec';
export const DEFAULT_CODEC = 'org.apache.hadoop.io.compress.DefaultCodec';

const FAST: CodecCost = { compress: 1.7, decompress: 0.8, ratio: 0.6 };
const DEFLATE: CodecCost = { compress: 21, decompress: 3.1, ratio: 0.4 };

export function codecCost(codec: string): CodecCost {
  return /snappy|lz4|lzo|zstandard/i.test(codec) ? FAST : DEFLATE;
}
