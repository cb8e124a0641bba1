import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** With more to choose from, a few accented letters would often be taken for another alphabet. */
const DETECTION = {
  includeEncodings: ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be', 'cp1252'],
  maxBytes: 2 ** 30,
};

/** A streaming decoder for the text that these bytes are a sample of. It drops a byte order mark. */
export function decoderFor(sample: Uint8Array, options?: { fatal: boolean }): Decoder {
  const encoding = getBOMEncoding(sample) ?? chardet.detect(sample, DETECTION).encoding;
  return iconv.getDecoder(encoding ?? 'utf-8', options);
}

export type Decoder = ReturnType<typeof iconv.getDecoder>;

export function decodeText(bytes: Uint8Array): string {
  const decoder = decoderFor(bytes);
  return decoder.write(bytes) + (decoder.end() ?? '');
}
