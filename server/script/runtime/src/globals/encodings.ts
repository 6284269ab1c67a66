// Node's text encodings, as forgiving of bad input as Node's are.
import { native } from '../core/native';

export interface Encoding {
  /** The array has a buffer to itself. */
  toBytes(text: string): Uint8Array;
  toText(bytes: Uint8Array): string;
}

/** Few enough to pass as arguments. */
const CHUNK = 8192;

function fromCodeUnits(units: Uint8Array | Uint16Array): string {
  let text = '';
  for (let i = 0; i < units.length; i += CHUNK)
    text += Reflect.apply(String.fromCharCode, undefined, units.subarray(i, i + CHUNK));
  return text;
}

function toCodeUnits<Units extends Uint8Array | Uint16Array>(text: string, units: Units): Units {
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return units;
}

function fromBase64(text: string): Uint8Array {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    const [data = ''] = text.split('=', 1);
    const clean = data
      .replaceAll('-', '+')
      .replaceAll('_', '/')
      .replace(/[^A-Za-z\d+/]/g, '');
    return Uint8Array.fromBase64(clean.length % 4 === 1 ? clean.slice(0, -1) : clean);
  }
}

function fromHex(text: string): Uint8Array {
  const invalidAt = text.search(/[^\da-f]/i);
  return Uint8Array.fromHex(text.slice(0, (invalidAt < 0 ? text.length : invalidAt) & ~1));
}

export const utf8: Encoding = {
  toBytes: text => native.encodeUtf8(text.isWellFormed() ? text : text.toWellFormed()),
  toText: bytes => native.decodeUtf8(bytes),
};
export const latin1: Encoding = {
  toBytes: text => toCodeUnits(text, new Uint8Array(text.length)),
  toText: fromCodeUnits,
};
export const utf16le: Encoding = {
  toBytes: text => new Uint8Array(toCodeUnits(text, new Uint16Array(text.length)).buffer),
  // Copied, since the view may start at an odd offset.
  toText: bytes => fromCodeUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

const ENCODINGS = new Map<string, Encoding>([
  ['utf8', utf8],
  ['utf-8', utf8],
  ['latin1', latin1],
  ['binary', latin1],
  ['ascii', { toBytes: latin1.toBytes, toText: bytes => fromCodeUnits(bytes.map(byte => byte & 0x7f)) }],
  ['utf16le', utf16le],
  ['utf-16le', utf16le],
  ['ucs2', utf16le],
  ['ucs-2', utf16le],
  ['hex', { toBytes: fromHex, toText: bytes => bytes.toHex() }],
  ['base64', { toBytes: fromBase64, toText: bytes => bytes.toBase64() }],
  ['base64url', { toBytes: fromBase64, toText: bytes => bytes.toBase64({ alphabet: 'base64url', omitPadding: true }) }],
]);

export function isEncoding(name: unknown): boolean {
  return typeof name === 'string' && ENCODINGS.has(name.toLowerCase());
}

export function encodingNamed(name: string | undefined): Encoding {
  const encoding = name ? ENCODINGS.get(String(name).toLowerCase()) : utf8;
  if (!encoding) throw new TypeError(`Unknown encoding: ${name}`);
  return encoding;
}

/** The same memory, seen as bytes. */
export function viewBytes(source: ArrayBufferLike | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
}
