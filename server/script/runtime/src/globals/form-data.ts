// `Blob`, `File` and `FormData`, for the multipart bodies of `request`.
import { Buffer } from './buffer';
import { utf8, viewBytes } from './encodings';
import { EntryList } from './entry-list';

function partToBytes(part: unknown): Uint8Array {
  if (part instanceof Blob) return bytesOf(part);
  return part instanceof ArrayBuffer || ArrayBuffer.isView(part) ? viewBytes(part) : utf8.toBytes(String(part));
}

export class Blob {
  readonly #bytes: Uint8Array;
  readonly #type: string;

  constructor(parts: Iterable<unknown> = [], options: { type?: string } = {}) {
    this.#bytes = Buffer.concat(Array.from(parts, partToBytes));
    this.#type = String(options.type ?? '').toLowerCase();
  }

  get _bytes(): Uint8Array {
    return this.#bytes;
  }

  get size(): number {
    return this.#bytes.length;
  }

  get type(): string {
    return this.#type;
  }

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  async text(): Promise<string> {
    return utf8.toText(this.#bytes);
  }

  async bytes(): Promise<Uint8Array> {
    return new Uint8Array(this.#bytes);
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(this.#bytes).buffer;
  }
}

export function bytesOf(blob: Blob): Uint8Array {
  return blob._bytes;
}

export class File extends Blob {
  readonly name: string;
  readonly lastModified: number;

  constructor(parts: Iterable<unknown>, name: string, options: { type?: string; lastModified?: number } = {}) {
    super(parts, options);
    this.name = String(name);
    this.lastModified = options.lastModified ?? Date.now();
  }
}

export class FormData extends EntryList<string | File> {
  protected _toValue(value: unknown, fileName?: string): string | File {
    if (!(value instanceof Blob)) return String(value).toWellFormed();
    if (value instanceof File && fileName === undefined) return value;
    return new File([value], fileName ?? 'blob', { type: value.type });
  }
}
