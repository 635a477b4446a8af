const MARKS = [
  { mark: [0xef, 0xbb, 0xbf], encoding: 'utf-8' },
  { mark: [0xff, 0xfe], encoding: 'utf-16le' },
  { mark: [0xfe, 0xff], encoding: 'utf-16be' },
] as const;

function markOf(bytes: Uint8Array): (typeof MARKS)[number] | undefined {
  return MARKS.find(({ mark }) => mark.every((byte, index) => bytes[index] === byte));
}

/** UTF-8, or what the byte order mark says. The mark is not part of the text. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder(markOf(bytes)?.encoding).decode(bytes);
}

/** Encodes `text` the way that `original` is, with its byte order mark. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const { mark = [], encoding = 'utf-8' } = markOf(original) ?? {};
  const body = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return Buffer.concat([Buffer.from(mark), encoding === 'utf-16be' ? body.swap16() : body]);
}
