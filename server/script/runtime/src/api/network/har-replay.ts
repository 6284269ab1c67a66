// Answers requests from a HAR file.
import { reportError } from '../../core/callbacks';
import type { Header } from '../../generated';
import type { Buffer } from '../../globals/buffer';
import { URL } from '../../globals/url';
import { readContent, readEntries, type HarEntry } from './har-format';
import { headerValue } from './headers';
import type { Route } from './route';

const REDIRECTS = [301, 302, 303, 307, 308];

interface Wanted {
  method: string;
  url: string;
  headers: Header[];
  body: Buffer | null;
}

/** The boundary of a multipart body is new each time, so it does not count. */
function comparable(body: Buffer, headers: Header[]): string {
  const [, boundary] = /boundary=(\S+)/.exec(headerValue(headers, 'content-type') ?? '') ?? [];
  const text = body.toString('latin1');
  return boundary ? text.replaceAll(boundary, '') : text;
}

function methodAfter(status: number, method: string): string {
  const becomesGet = status === 303 ? method !== 'HEAD' : status <= 302 && method === 'POST';
  return becomesGet ? 'GET' : method;
}

function toHeaderObject(headers: Header[]): Record<string, string> {
  const cookies = headers.filter(({ name }) => name.toLowerCase() === 'set-cookie').map(({ value }) => value);
  const all = Object.fromEntries(headers.map(({ name, value }) => [name.toLowerCase(), value]));
  return cookies.length > 0 ? { ...all, 'set-cookie': cookies.join('\n') } : all;
}

export class HarReplay {
  readonly #byRequest: Map<string, HarEntry[]>;

  private constructor(
    private readonly api: string,
    private readonly path: string,
    entries: HarEntry[],
  ) {
    this.#byRequest = new Map();
    for (const entry of entries) {
      const key = `${entry?.request?.method} ${entry?.request?.url}`;
      if (!this.#byRequest.get(key)?.push(entry)) this.#byRequest.set(key, [entry]);
    }
  }

  static async open(api: string, path: string): Promise<HarReplay> {
    return new HarReplay(api, path, await readEntries(api, path));
  }

  /** Says whether the file had an answer. */
  async answer(route: Route): Promise<boolean> {
    const request = route.request();
    const [method, url, body] = [request.method(), request.url(), request.postDataBuffer()];
    try {
      const entry = await this.#follow({ method, url, body, headers: await request.headersArray() });
      if (!entry) return false;
      const { status, headers, content } = entry.response;
      // A document must end up at its own URL, while a script is simply given the last answer.
      if (entry.request.url !== url && request.isNavigationRequest()) {
        await route._redirect(entry.request.url);
      } else if (status !== -1) {
        const body = await readContent(this.api, this.path, content);
        await route.fulfill({ status, headers: toHeaderObject(headers), body });
      }
      return true;
    } catch (error) {
      reportError(`the entry for ${url} in ${this.path}`, error);
      return false;
    }
  }

  async #follow(wanted: Wanted, passed: HarEntry[] = []): Promise<HarEntry | undefined> {
    const entry = await this.#closest(wanted);
    if (!entry) return undefined;
    if (passed.includes(entry)) throw new Error('Its redirects go round in a circle.');
    const { status, headers } = entry.response;
    const location = headerValue(headers, 'location');
    if (!location || !REDIRECTS.includes(status)) return entry;
    const next = { ...wanted, url: new URL(location, wanted.url).href, method: methodAfter(status, wanted.method) };
    return this.#follow(next, [...passed, entry]);
  }

  /** Of those with the same method, URL and posted body, the first that shares the most headers. */
  async #closest({ method, url, headers, body }: Wanted): Promise<HarEntry | undefined> {
    const line = ({ name, value }: Header) => `${name.toLowerCase()}:${value}`;
    const sent = new Set(headers.map(line));
    const posted = method === 'POST' && body ? comparable(body, headers) : undefined;
    let best: { entry: HarEntry; shared: number } | undefined;
    for (const entry of this.#byRequest.get(`${method} ${url}`) ?? []) {
      const { postData, headers: recorded = [] } = entry.request;
      const shared = recorded.filter(header => sent.has(line(header))).length;
      if (best && shared <= best.shared) continue;
      const mustCompare = posted !== undefined && postData;
      if (mustCompare && comparable(await readContent(this.api, this.path, postData), recorded) !== posted) continue;
      best = { entry, shared };
    }
    return best?.entry;
  }
}
