// Writes and reads zips, and makes up traces that Playwright would never write.
import { readFile, writeFile } from 'node:fs/promises';
import { crc32, inflateRawSync } from 'node:zlib';

export type Entries = Record<string, string | Buffer>;

const LOCAL_SIZE = 30;
const CENTRAL_SIZE = 46;
const END_SIZE = 22;

/** Its entries are stored as they are, under whatever names they are given. */
export function zipOf(entries: Entries): Buffer {
  const files: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(entries)) {
    const name = Buffer.from(path);
    const data = typeof content === 'string' ? Buffer.from(content) : content;
    const local = Buffer.alloc(LOCAL_SIZE);
    local.write('PK\x03\x04\x14');
    local.writeUInt32LE(crc32(data), 14);
    local.writeUInt32LE(data.length, 18);
    local.writeUInt32LE(data.length, 22);
    local.writeUInt16LE(name.length, 26);
    const central = Buffer.alloc(CENTRAL_SIZE);
    central.write('PK\x01\x02\x14');
    local.copy(central, 6, 4);
    central.writeUInt32LE(offset, 42);
    files.push(local, name, data);
    directory.push(central, name);
    offset += LOCAL_SIZE + name.length + data.length;
  }
  const end = Buffer.alloc(END_SIZE);
  end.write('PK\x05\x06');
  end.writeUInt16LE(directory.length / 2, 8);
  end.writeUInt16LE(directory.length / 2, 10);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...files, ...directory, end]);
}

export async function readZip(path: string): Promise<Record<string, Buffer>> {
  const zip = await readFile(path);
  const entries: Record<string, Buffer> = {};
  let at = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.toString('latin1', at, at + 4) === 'PK\x01\x02') {
    const nameLength = zip.readUInt16LE(at + 28);
    const header = zip.readUInt32LE(at + 42);
    const start = header + LOCAL_SIZE + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    const name = zip.toString('utf8', at + CENTRAL_SIZE, at + CENTRAL_SIZE + nameLength);
    entries[name] = zip.readUInt16LE(at + 10) ? inflateRawSync(data) : data;
    at += CENTRAL_SIZE + nameLength + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return entries;
}

/** All that is in a zip, as one text. */
export const textInZip = async (path: string) => Object.values(await readZip(path)).join('\n');

export interface MadeUpPage {
  url: string;
  /** As JSON, which may be deeper than `JSON.stringify` goes. */
  markup: string;
  /** A doctype of `html` unless this is true. */
  isQuirky?: boolean;
  /** The documents of its frames, by their keys. */
  frames?: Record<string, MadeUpPage>;
  /** The entries that hold its changed style sheets, by URL. */
  sheets?: Record<string, string>;
}

export interface MadeUpTrace {
  /** Call N is `locator('#stepN').click()`, and has page N after it. The last call fails. */
  pages: MadeUpPage[];
  version?: number;
  /** The type of each URL's answer, and the name of the entry in `resources/` that has it. */
  resources?: Record<string, [string, string]>;
  /** Where the calls were made. */
  file?: string;
  entries?: Entries;
}

function snapshotLines(page: MadeUpPage, call: number, frameId: string): string[] {
  const facts = JSON.stringify({
    callId: `call@${call}`,
    snapshotName: `after@call@${call}`,
    pageId: 'page@1',
    frameId,
    frameUrl: page.url,
    doctype: page.isQuirky ? undefined : 'html',
    viewport: { width: 800, height: 600 },
    timestamp: call * 100 + 15,
    resourceOverrides: Object.entries(page.sheets ?? {}).map(([url, sha1]) => ({ url, sha1 })),
    isMainFrame: frameId === 'frame@main',
  });
  const inner = Object.entries(page.frames ?? {}).flatMap(([key, frame]) => snapshotLines(frame, call, key));
  return [`{"type":"frame-snapshot","snapshot":{"html":${page.markup},${facts.slice(1)}}`, ...inner];
}

function resourceLine([url, [mimeType, name]]: [string, [string, string]]): string {
  const request = { method: 'GET', url, headers: [] };
  const response = { status: 200, headers: [], content: { mimeType, _sha1: name } };
  const snapshot = { pageref: 'page@1', _monotonicTime: 1, time: 1, request, response };
  return JSON.stringify({ type: 'resource-snapshot', snapshot });
}

export function writeTrace(path: string, trace: MadeUpTrace): Promise<void> {
  const { pages, version = 8, resources = {}, file = '/ci/a.spec.js', entries } = trace;
  const header = { version, type: 'context-options', origin: 'library', options: {}, wallTime: 1e12, monotonicTime: 0 };
  const lines = pages.flatMap((page, call) => {
    const callId = `call@${call}`;
    const before = { type: 'before', callId, startTime: call * 100 + 10, class: 'Frame', method: 'click' };
    const subject = { params: { selector: `#step${call}` }, pageId: 'page@1', stack: [{ file, line: 1, column: 1 }] };
    const error = call === pages.length - 1 ? { name: 'TimeoutError', message: 'Timeout 1ms exceeded.' } : undefined;
    return [
      JSON.stringify({ ...before, ...subject }),
      ...snapshotLines(page, call, 'frame@main'),
      JSON.stringify({ type: 'after', callId, endTime: call * 100 + 20, error }),
    ];
  });
  const network = Object.entries(resources).map(resourceLine).join('\n');
  const events = [JSON.stringify(header), ...lines].join('\n');
  return writeFile(path, zipOf({ 'trace.trace': events, 'trace.network': network, ...entries }));
}
