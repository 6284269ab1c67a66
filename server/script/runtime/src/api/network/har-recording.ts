// Writes the traffic of a page or a context to a HAR file. The session's context never closes, so it writes as it goes.
import { reportError } from '../../core/callbacks';
import { call } from '../../core/host';
import type { Buffer } from '../../globals/buffer';
import { utf8 } from '../../globals/encodings';
import { URL } from '../../globals/url';
import type { HarContent } from './har-format';
import { headerValue } from './headers';
import type { Request } from './request';

function toContent(bytes: Buffer, mimeType: string | null): HarContent {
  const facts = { size: bytes.length, mimeType: mimeType ?? 'x-unknown' };
  const text = utf8.toText(bytes);
  return text.includes('\ufffd')
    ? { ...facts, text: bytes.toString('base64'), encoding: 'base64' }
    : { ...facts, text };
}

async function toEntry(request: Request): Promise<object | undefined> {
  const response = request._response;
  if (!response) return undefined;
  const isRedirect = response.status() >= 300 && response.status() < 400;
  const [sent, received, body] = await Promise.all([
    request.headersArray(),
    response.headersArray(),
    isRedirect ? undefined : response.body(),
  ]);
  const posted = request.postDataBuffer();
  const { startTime, responseEnd } = request._timing;
  const unknown = { httpVersion: await response.httpVersion(), cookies: [], headersSize: -1, bodySize: -1 };
  return {
    startedDateTime: new Date(startTime).toISOString(),
    time: responseEnd,
    request: {
      method: request.method(),
      url: request.url(),
      headers: sent,
      queryString: Array.from(new URL(request.url()).searchParams, ([name, value]) => ({ name, value })),
      postData: posted ? toContent(posted, headerValue(sent, 'content-type')) : undefined,
      ...unknown,
    },
    response: {
      status: response.status(),
      statusText: response.statusText(),
      headers: received,
      content: body ? toContent(body, headerValue(received, 'content-type')) : { size: 0, mimeType: 'x-unknown' },
      redirectURL: headerValue(received, 'location') ?? '',
      ...unknown,
    },
    cache: {},
    timings: { send: -1, wait: -1, receive: -1 },
  };
}

export class HarRecording {
  readonly #entries: object[] = [];
  #saved = 0;
  #saving = Promise.resolve();

  constructor(
    private readonly api: string,
    private readonly path: string,
  ) {}

  add(request: Request): void {
    // Asked for at once, since the browser forgets a body when its page moves on.
    const entry = toEntry(request).catch(error => reportError(`recording ${request.url()}`, error));
    void entry.then(made => {
      if (made) this.#entries.push(made);
      this.#saving = this.#saving.then(() => this.#save()).catch(error => reportError(`writing ${this.path}`, error));
    });
  }

  async #save(): Promise<void> {
    if (this.#saved === this.#entries.length) return;
    this.#saved = this.#entries.length;
    const log = { version: '1.2', creator: { name: 'Footlight', version: '' }, entries: this.#entries };
    await call({ api: this.api }, 'writeHar', { path: this.path, text: JSON.stringify({ log }, undefined, 2) });
  }
}
