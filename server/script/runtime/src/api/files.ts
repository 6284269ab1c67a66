// Files that go to the page or come from the project folder.
import { call } from '../core/host';
import { listOf, mismatch, shape, string } from '../core/validate';
import type { Files } from '../generated';
import { Buffer } from '../globals/buffer';
import { utf8 } from '../globals/encodings';

export function bytes(value: unknown, path: string): Buffer {
  if (value instanceof Uint8Array) return Buffer.from(value);
  throw mismatch(path, 'Buffer', value);
}

/** Takes a path or `{ name, mimeType, buffer }`, or a list of either. */
export function toFiles(api: string, files: unknown): Files {
  const list: unknown[] = Array.isArray(files) ? files : [files];
  const paths = list.filter(file => typeof file === 'string');
  if (paths.length > 0 && paths.length < list.length) throw new Error('File paths cannot be mixed with buffers');
  if (paths.length > 0) return { paths };
  const typeOrNone = (value: unknown, path: string) => string(value ?? '', path);
  const payloads = listOf(shape({ name: string, mimeType: typeOrNone, buffer: bytes }))(list, `${api}: payloads`);
  return { payloads: payloads.map(({ buffer, ...file }) => ({ ...file, base64: buffer.toString('base64') })) };
}

export async function readText(api: string, path: unknown): Promise<string> {
  const { body } = await call({ api }, 'readFile', { path: string(path, `${api}: path`) });
  return utf8.toText(body);
}

export async function writeJson(api: string, path: unknown, value: unknown): Promise<void> {
  const data = Buffer.from(JSON.stringify(value, undefined, 2)).toString('base64');
  await call({ api }, 'writeFile', { path: string(path, `${api}: path`), data });
}
