// `TextEncoder` and `TextDecoder`, for UTF-8, UTF-16LE and Latin-1.
import { Buffer } from './buffer';
import { latin1, utf16le, utf8, viewBytes } from './encodings';

export class TextEncoder {
  get encoding(): string {
    return 'utf-8';
  }

  encode(text = ''): Uint8Array {
    return utf8.toBytes(String(text));
  }

  encodeInto(text: string, target: Uint8Array): { read: number; written: number } {
    const fitting = this.encode(text).subarray(0, target.length);
    const bytes = fitting.subarray(0, fitting.length - unfinishedUtf8(fitting));
    target.set(bytes);
    return { read: utf8.toText(bytes).length, written: bytes.length };
  }
}

/** How many bytes at the end start a character without finishing it. */
function unfinishedUtf8(bytes: Uint8Array): number {
  for (let count = 1; count <= 3; count++) {
    const byte = bytes.at(-count) ?? 0;
    if (byte < 0x80) break;
    // The leading ones of a first byte give the character's length.
    if (byte >= 0xc0) return Math.clz32(~byte << 24) > count ? count : 0;
  }
  return 0;
}

function unfinishedUtf16(bytes: Uint8Array): number {
  const odd = bytes.length % 2;
  return odd + (((bytes.at(-1 - odd) ?? 0) & 0xfc) === 0xd8 ? 2 : 0);
}

const DECODERS = [
  { name: 'utf-8', labels: /^(utf-?8|unicode-1-1-utf-8)$/, encoding: utf8, unfinished: unfinishedUtf8 },
  { name: 'utf-16le', labels: /^(utf-16(le)?|ucs-2|unicode)$/, encoding: utf16le, unfinished: unfinishedUtf16 },
  { name: 'windows-1252', labels: /^(latin1|iso-?8859-1|(us-)?ascii)$/, encoding: latin1, unfinished: () => 0 },
];

export class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  readonly #decoder: (typeof DECODERS)[number];
  #heldBack: Uint8Array = new Uint8Array();
  #isAtStart = true;

  constructor(label = 'utf-8', options: { fatal?: boolean; ignoreBOM?: boolean } = {}) {
    const decoder = DECODERS.find(({ labels }) => labels.test(String(label).trim().toLowerCase()));
    if (!decoder) throw new RangeError(`The "${label}" encoding is not supported`);
    this.#decoder = decoder;
    this.encoding = decoder.name;
    this.fatal = Boolean(options.fatal);
    this.ignoreBOM = Boolean(options.ignoreBOM);
  }

  decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
    if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer))
      throw new TypeError('The "input" argument must be an instance of ArrayBuffer or ArrayBufferView.');
    const { encoding, unfinished } = this.#decoder;
    const all = Buffer.concat([this.#heldBack, viewBytes(input)]);
    const bytes = all.slice(0, all.length - (stream ? unfinished(all) : 0));
    this.#heldBack = all.subarray(bytes.length);
    const text = encoding.toText(bytes).toWellFormed();
    if (this.fatal && text.includes('\ufffd') && !bytes.equals(encoding.toBytes(text)))
      throw new TypeError(`The encoded data was not valid for encoding ${this.encoding}`);
    const hasMark = this.#isAtStart && !this.ignoreBOM && text.startsWith('\ufeff');
    this.#isAtStart = !stream || (this.#isAtStart && !text);
    return hasMark ? text.slice(1) : text;
  }
}
