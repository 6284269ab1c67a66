// The parts of HAR 1.2 that replaying needs, and how a file of them is read.
import { messageOf } from '../../core/errors';
import { call } from '../../core/host';
import type { Header } from '../../generated';
import { Buffer } from '../../globals/buffer';
import { TextDecoder } from '../../globals/text-coding';

export interface HarContent {
  mimeType?: string;
  size?: number;
  text?: string;
  encoding?: string;
  /** Playwright's name for a file beside the HAR that holds the bytes. */
  _file?: string;
}

export interface HarEntry {
  request: { method: string; url: string; headers: Header[]; postData?: HarContent };
  /** A status of -1 stands for a request that got no answer. */
  response: { status: number; headers: Header[]; content: HarContent };
}

export async function readEntries(api: string, path: string): Promise<HarEntry[]> {
  const text = new TextDecoder().decode(await call({ api }, 'readHar', { path }));
  let entries: unknown;
  try {
    entries = JSON.parse(text)?.log?.entries;
  } catch (error) {
    throw new Error(`${api}: ${path} is not JSON: ${messageOf(error)}`, { cause: error });
  }
  if (!Array.isArray(entries)) throw new Error(`${api}: ${path} is not a HAR file: it has no log.entries`);
  return entries;
}

export async function readContent(api: string, path: string, content: HarContent | undefined): Promise<Buffer> {
  if (content?._file) return Buffer.from(await call({ api }, 'readHar', { path, attachment: content._file }));
  return Buffer.from(content?.text ?? '', content?.encoding === 'base64' ? 'base64' : 'utf8');
}
