// Reads the start of a response's body. Playwright's own `body()` will not do, since it may send the request again.

import type { CdpSession, ServerPage, ServerResponse } from './internals';

const MAX_READ_BYTES = 1 << 20;
const MAX_LENGTH = 4096;
const MAX_JSON_ITEMS = 3;
const MAX_JSON_STRING = 500;
const TEXTUAL_TYPE = /^text\/(?!event-stream)|json|xml/i;

export type BodyReader = () => Promise<string | undefined>;

function shortenValue(_key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, MAX_JSON_ITEMS);
  return typeof value === 'string' ? startOf(value, MAX_JSON_STRING) : value;
}

/** Through a buffer, so that it is a copy, and does not end in half a surrogate pair. */
function startOf(text: string, length: number): string {
  return Buffer.from(text.slice(0, length)).toString();
}

/** JSON has to stay JSON, or Footlight could not tell which of its values are secrets. */
function shortened(text: string): string | undefined {
  if (text.length <= MAX_LENGTH) return text;
  try {
    const json = JSON.stringify(JSON.parse(text), shortenValue);
    return json.length <= MAX_LENGTH ? json : undefined;
  } catch {
    return startOf(text, MAX_LENGTH);
  }
}

/** Apart from `bodyReaderOf`, so that the reader holds on to nothing else. */
function readerFor(session: CdpSession, requestId: string): BodyReader {
  return async () => {
    const reply = await session.send('Network.getResponseBody', { requestId }).catch(() => undefined);
    if (typeof reply?.body !== 'string') return undefined;
    return shortened(reply.base64Encoded ? Buffer.from(reply.body, 'base64').toString() : reply.body);
  };
}

/** To be asked for when the response comes, as Playwright forgets a request's id at its end. */
export function bodyReaderOf(page: ServerPage, response: ServerResponse): BodyReader | undefined {
  const isText = TEXTUAL_TYPE.test(response.headerValue('content-type') ?? 'text/plain');
  if (!isText || Number(response.headerValue('content-length')) > MAX_READ_BYTES) return undefined;
  const inFlight = (page.delegate ?? page._delegate)?._networkManager?._requestIdToRequest;
  for (const [requestId, { request, session }] of inFlight ?? []) {
    if (request === response.request()) return readerFor(session, requestId);
  }
  return undefined;
}
