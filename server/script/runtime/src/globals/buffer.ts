// Node's `Buffer`.
import { addNumberAccessors } from './buffer-numbers';
import { encodingNamed, isEncoding, latin1 } from './encodings';

type Needle = string | number | Uint8Array;
const SHOWN_BYTES = 50;

// Typed without its statics, as `Buffer.from` is no `Uint8Array.from`.
const Bytes: new (
  source: number | ArrayLike<number> | ArrayBuffer,
  offset?: number,
  length?: number,
) => Uint8Array<ArrayBuffer> = Uint8Array as never;

function toBytes(value: Needle, encoding?: string): Uint8Array {
  if (typeof value === 'string') return encodingNamed(encoding).toBytes(value);
  return typeof value === 'number' ? Uint8Array.of(value) : value;
}

function checkBytes(name: string, value: unknown): Uint8Array {
  if (value instanceof Uint8Array) return value;
  throw new TypeError(`The "${name}" argument must be an instance of Buffer or Uint8Array. Received ${typeof value}`);
}

/** Node lets the encoding stand in for any trailing run of numeric arguments. */
function splitEncoding(args: (number | string | undefined)[]): { numbers: (number | undefined)[]; encoding?: string } {
  return { numbers: args.filter(arg => typeof arg !== 'string'), encoding: args.find(arg => typeof arg === 'string') };
}

export class Buffer extends Bytes {
  static from(value: unknown, encodingOrOffset?: string | number, length?: number): Buffer {
    if (typeof value === 'string' || value instanceof String) {
      const encoding = typeof encodingOrOffset === 'string' ? encodingOrOffset : undefined;
      return new Buffer(encodingNamed(encoding).toBytes(String(value)).buffer as ArrayBuffer);
    }
    if (value instanceof ArrayBuffer) return new Buffer(value, Number(encodingOrOffset ?? 0), length);
    if (typeof value === 'object' && value !== null) {
      if ('length' in value) return new Buffer(value as ArrayLike<number>);
      if ('data' in value && Array.isArray(value.data)) return new Buffer(value.data as number[]);
    }
    throw new TypeError(
      'The first argument must be of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like ' +
        `Object. Received ${value == null ? value : `type ${typeof value}`}`,
    );
  }

  static of(...bytes: number[]): Buffer {
    return new Buffer(bytes);
  }

  static alloc(size: number, fill?: Needle, encoding?: string): Buffer {
    if (typeof size !== 'number') throw new TypeError('The "size" argument must be of type number.');
    const buffer = new Buffer(size);
    return fill === undefined ? buffer : buffer.fill(fill, encoding);
  }

  static allocUnsafe(size: number): Buffer {
    return Buffer.alloc(size);
  }

  static concat(list: readonly Uint8Array[], totalLength?: number): Buffer {
    const parts = list.map((part, index) => checkBytes(`list[${index}]`, part));
    const whole = new Buffer(totalLength ?? parts.reduce((sum, part) => sum + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      if (offset >= whole.length) break;
      whole.set(part.subarray(0, whole.length - offset), offset);
      offset += part.length;
    }
    return whole;
  }

  static byteLength(value: string | ArrayBuffer | ArrayBufferView, encoding?: string): number {
    return (typeof value === 'string' ? toBytes(value, encoding) : value).byteLength;
  }

  static compare(a: Uint8Array, b: Uint8Array): number {
    const shared = Math.min(checkBytes('buf1', a).length, checkBytes('buf2', b).length);
    for (let i = 0; i < shared; i++) if (a[i] !== b[i]) return Math.sign((a[i] ?? 0) - (b[i] ?? 0));
    return Math.sign(a.length - b.length);
  }

  static isBuffer(value: unknown): value is Buffer {
    return value instanceof Buffer;
  }

  static isEncoding(name: unknown): boolean {
    return isEncoding(name);
  }

  override toString(encoding?: string, start = 0, end = this.length): string {
    return encodingNamed(encoding).toText(this.subarray(Math.max(start, 0), Math.max(end, 0)));
  }

  toJSON(): { type: 'Buffer'; data: number[] } {
    return { type: 'Buffer', data: Array.from(this) };
  }

  /** Shares its memory, unlike the `slice` of a typed array. */
  override slice(start?: number, end?: number): Buffer {
    return this.subarray(start, end) as Buffer;
  }

  equals(other: Uint8Array): boolean {
    return checkBytes('otherBuffer', other).length === this.length && Buffer.compare(this, other) === 0;
  }

  compare(target: Uint8Array, targetStart?: number, targetEnd?: number, start?: number, end?: number): number {
    return Buffer.compare(this.subarray(start, end), checkBytes('target', target).subarray(targetStart, targetEnd));
  }

  copy(target: Uint8Array, targetStart = 0, start?: number, end?: number): number {
    const bytes = this.subarray(start, end).subarray(0, Math.max(target.length - targetStart, 0));
    if (bytes.length) target.set(bytes, targetStart);
    return bytes.length;
  }

  write(text: string, ...args: (number | string | undefined)[]): number {
    const { numbers, encoding } = splitEncoding(args);
    const [offset = 0, length = this.length] = numbers;
    return Buffer.from(text, encoding).copy(this, offset, 0, length);
  }

  override fill(value: Needle, ...args: (number | string | undefined)[]): this {
    const { numbers, encoding } = splitEncoding(args);
    const [start = 0, end = this.length] = numbers;
    const pattern = toBytes(value, encoding);
    if (pattern.length <= 1) return super.fill(pattern[0] ?? 0, start, end);
    for (let i = start; i < end; i++) this[i] = pattern[(i - start) % pattern.length] ?? 0;
    return this;
  }

  override indexOf(value: Needle, ...args: (number | string | undefined)[]): number {
    return search(this, 'indexOf', value, args);
  }

  override lastIndexOf(value: Needle, ...args: (number | string | undefined)[]): number {
    return search(this, 'lastIndexOf', value, args);
  }

  override includes(value: Needle, ...args: (number | string | undefined)[]): boolean {
    return this.indexOf(value, ...args) >= 0;
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    const hidden = this.length - SHOWN_BYTES;
    const bytes = this.toString('hex', 0, SHOWN_BYTES).replace(/..(?!$)/g, '$& ');
    return `<Buffer ${bytes}${hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : ''}>`;
  }
}

function search(
  bytes: Buffer,
  method: 'indexOf' | 'lastIndexOf',
  value: Needle,
  args: (number | string | undefined)[],
): number {
  const { numbers, encoding } = splitEncoding(args);
  const [from] = numbers;
  const needle = latin1.toText(toBytes(value, encoding));
  return latin1.toText(bytes)[method](needle, from !== undefined && from < 0 ? bytes.length + from : from);
}

addNumberAccessors(Buffer.prototype);
