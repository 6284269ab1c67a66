// Each page's latest inputs and requests, for a run that Footlight joins only at a failure.

import { setTimeout as sleep } from 'node:timers/promises';
import { bodyReaderOf, type BodyReader } from './bodies';
import { now } from './clock';
import type { Call, PageRequest, Past, PastCall } from './generated';
import type { ServerContext, ServerPage, ServerRequest, ServerResponse } from './internals';
import { canBeShown } from './tunnel';

const MAX_CALLS = 50;
const MAX_REQUESTS = 200;
const MAX_CHALLENGE_LENGTH = 80;
const BODIES_READ = { failed: 8, others: 5 };
const BODIES_TIMEOUT_MS = 200;

interface Heard {
  request: PageRequest;
  readBody?: BodyReader;
  /** Once it has been asked for. */
  body?: Promise<string | undefined>;
}

interface History {
  calls: PastCall[];
  requests: Heard[];
  lastNavigation?: Heard;
}

const watched = new WeakSet<ServerContext>();
const histories = new WeakMap<ServerPage, History>();
const heardRequests = new WeakMap<ServerRequest, Heard>();
let lastRequestId = 0;

const pageOf = (request: ServerRequest) => request.frame()?.attribution?.page;
const hasErrorStatus = ({ status }: PageRequest) => (status ?? 0) >= 400;
const isData = ({ resourceType }: PageRequest) => resourceType === 'fetch' || resourceType === 'xhr';

function historyOf(page: ServerPage): History {
  const history = histories.get(page) ?? { calls: [], requests: [] };
  histories.set(page, history);
  return history;
}

/** Such as a script or an image, with nothing wrong so far. */
function isRoutine({ request }: Heard): boolean {
  return !request.isNavigation && !isData(request) && request.failure === null && !hasErrorStatus(request);
}

/** A page may load a thousand modules, which must not push out its document or a failure. */
function makeRoom({ requests, lastNavigation }: History): void {
  if (requests.length < MAX_REQUESTS) return;
  const routine = requests.findIndex(isRoutine);
  const oldest = requests[0] === lastNavigation ? 1 : 0;
  requests.splice(routine === -1 ? oldest : routine, 1);
}

function onRequest(sent: ServerRequest): void {
  const page = pageOf(sent);
  if (!page) return;
  const earlier = sent.redirectedFrom();
  const heard: Heard = {
    request: {
      id: ++lastRequestId,
      method: sent.method(),
      url: sent.url(),
      resourceType: sent.resourceType(),
      status: null,
      failure: null,
      durationMs: null,
      timestamp: now(),
      tab: 0,
      isNavigation: sent.isNavigationRequest() && sent.frame() === page.mainFrame(),
      redirectedFrom: (earlier && heardRequests.get(earlier)?.request.id) ?? null,
      challenge: null,
    },
  };
  heardRequests.set(sent, heard);
  const history = historyOf(page);
  makeRoom(history);
  history.requests.push(heard);
  if (heard.request.isNavigation) history.lastNavigation = heard;
}

function onResponse(response: ServerResponse): void {
  const [heard, page] = [heardRequests.get(response.request()), pageOf(response.request())];
  if (!heard || !page) return;
  const { request } = heard;
  request.status = response.status();
  if (request.status === 401) {
    request.challenge = response.headerValue('www-authenticate')?.slice(0, MAX_CHALLENGE_LENGTH) ?? null;
  }
  const isFailedDocument = request.resourceType === 'document' && hasErrorStatus(request);
  if (isData(request) || isFailedDocument) heard.readBody = bodyReaderOf(page, response);
}

function onEnd(ended: ServerRequest): void {
  const heard = heardRequests.get(ended);
  if (!heard) return;
  const { request } = heard;
  request.durationMs = Math.max(now() - request.timestamp, 0);
  request.failure = ended.failure()?.errorText ?? null;
  // These are few, and by the time of a failure the page may be too busy to answer, or have moved on.
  if (hasErrorStatus(request)) heard.body = heard.readBody?.();
}

const onFinished = ({ request }: { request: ServerRequest }) => onEnd(request);

/** An error in a listener would fail the user's test, which matters more than a note of a request. */
function harmless<Event>(listener: (event: Event) => void): (event: Event) => void {
  return event => {
    try {
      listener(event);
    } catch {
      // The explanation goes without it.
    }
  };
}

/** Playwright's server hears of every request anyway, so this asks nothing more of the browser. */
export function watchRequests(context: ServerContext): void {
  // The context of `page.request` has no pages, and sends events of the same names with other values.
  if (watched.has(context) || !('pages' in context) || !canBeShown(context.attribution?.browser)) return;
  watched.add(context);
  context.on('request', harmless(onRequest));
  context.on('response', harmless(onResponse));
  context.on('requestfinished', harmless(onFinished));
  context.on('requestfailed', harmless(onEnd));
}

export function noteInput(page: ServerPage, { method, selector, startedAt }: Call): void {
  const { calls } = historyOf(page);
  if (calls.push({ method, selector, startedAt }) > MAX_CALLS) calls.shift();
}

/** Only the last request to an endpoint can be blamed, so one that is polled takes one place. */
function worthReading(requests: Heard[]): Heard[] {
  const lastByEndpoint = new Map<string, Heard>();
  for (const heard of requests.filter(each => each.readBody)) {
    const endpoint = `${heard.request.method} ${heard.request.url.split('?')[0]}`;
    lastByEndpoint.delete(endpoint);
    lastByEndpoint.set(endpoint, heard);
  }
  const all = [...lastByEndpoint.values()];
  const failed = all.filter(({ request }) => hasErrorStatus(request));
  const others = all.filter(({ request }) => !hasErrorStatus(request) && request.durationMs !== null);
  return [...failed.slice(-BODIES_READ.failed), ...others.slice(-BODIES_READ.others)];
}

/** Footlight remembers the inputs that it is told of, so each is given once. */
export async function takePast(page: ServerPage): Promise<Past> {
  const { calls, requests } = historyOf(page);
  const bodies = new Map<Heard, string | undefined>();
  const read = async (heard: Heard) => bodies.set(heard, await (heard.body ?? heard.readBody?.()));
  await Promise.race([Promise.all(worthReading(requests).map(read)), sleep(BODIES_TIMEOUT_MS, null, { ref: false })]);
  return {
    calls: calls.splice(0),
    requests: requests.map(heard => ({ request: heard.request, body: bodies.get(heard) })),
  };
}
