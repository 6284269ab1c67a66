// Encodes the `data`, `form` and `multipart` options of an API request.
import { object, string, type Options } from '../../core/validate';
import { Buffer } from '../../globals/buffer';
import { bytesOf, File, FormData } from '../../globals/form-data';
import { URLSearchParams } from '../../globals/search-params';
import { bytes } from '../files';

export interface Body {
  bytes: Buffer;
  /** Used unless the caller gives a content type. */
  contentType: string;
}

const TYPES_BY_EXTENSION: Record<string, string> = {
  csv: 'text/csv',
  gif: 'image/gif',
  html: 'text/html',
  jpeg: 'image/jpeg',
  jpg: 'image/jpeg',
  json: 'application/json',
  pdf: 'application/pdf',
  png: 'image/png',
  svg: 'image/svg+xml',
  txt: 'text/plain',
  xml: 'application/xml',
  zip: 'application/zip',
};
const ANY_BYTES = 'application/octet-stream';

/** The fields of a plain object, a `FormData` or a `URLSearchParams`. */
export function fieldsOf(value: unknown, path: string): [string, unknown][] {
  if (value instanceof FormData || value instanceof URLSearchParams) return [...value];
  return Object.entries(object(value, path)).filter(([, field]) => field !== undefined);
}

export function encodeFields(value: unknown, path: string): string {
  return String(new URLSearchParams(fieldsOf(value, path).map(([name, field]) => [name, String(field)])));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function dataBody(data: unknown, contentType: string | null): Body {
  const mustQuote = typeof data === 'string' && contentType === 'application/json' && !isJson(data);
  if (data instanceof Uint8Array || (typeof data === 'string' && !mustQuote)) {
    return { bytes: Buffer.from(data), contentType: ANY_BYTES };
  }
  return { bytes: Buffer.from(JSON.stringify(data)), contentType: 'application/json' };
}

function toFile(value: object, path: string): { name: string; type: string; content: Uint8Array } {
  if (value instanceof File) return { name: value.name, type: value.type, content: bytesOf(value) };
  const { name, mimeType, buffer } = value as Record<string, unknown>;
  const type = string(mimeType, `${path}.mimeType`);
  return { name: string(name, `${path}.name`), type, content: bytes(buffer, `${path}.buffer`) };
}

function multipartBody(multipart: unknown, path: string): Body {
  const boundary = `----WebKitFormBoundary${Math.random().toString(36).slice(2).padEnd(16, 'x')}`;
  const quoted = (text: string) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = fieldsOf(multipart, path).flatMap(([name, value]) => {
    const head = `--${boundary}\r\ncontent-disposition: form-data; name=${quoted(name)}`;
    if (typeof value !== 'object' || value === null) return [Buffer.from(`${head}\r\n\r\n${value}\r\n`)];
    const file = toFile(value, `${path}.${name}`);
    const type = file.type || TYPES_BY_EXTENSION[file.name.split('.').at(-1)?.toLowerCase() ?? ''] || ANY_BYTES;
    const fileHead = `${head}; filename=${quoted(file.name)}\r\ncontent-type: ${type}\r\n\r\n`;
    return [Buffer.from(fileHead), file.content, Buffer.from('\r\n')];
  });
  const content = Buffer.concat([...parts, Buffer.from(`--${boundary}--\r\n`)]);
  return { bytes: content, contentType: `multipart/form-data; boundary=${boundary}` };
}

export function encodeBody(api: string, options: Options, contentType: string | null): Body | undefined {
  const { data, form, multipart } = options ?? {};
  if ([data, form, multipart].filter(option => option !== undefined).length > 1) {
    throw new Error(`${api}: Only one of 'data', 'form' or 'multipart' can be specified`);
  }
  if (['function', 'symbol', 'bigint'].includes(typeof data)) throw new Error(`${api}: Unexpected 'data' type`);
  if (data !== undefined) return dataBody(data, contentType);
  if (multipart) return multipartBody(multipart, `${api}: multipart`);
  if (!form) return undefined;
  return { bytes: Buffer.from(encodeFields(form, `${api}: form`)), contentType: 'application/x-www-form-urlencoded' };
}
