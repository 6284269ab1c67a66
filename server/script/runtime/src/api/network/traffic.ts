// Follows the host's network events, and keeps the requests that it may yet name.
import { notify, type EventHandlers } from '../../core/host';
import { Recent } from '../../core/recent';
import { Buffer } from '../../globals/buffer';
import type { BrowserContext } from '../browser-context';
import type { Page } from '../page';
import { pages } from '../registry';
import type { Worker } from '../worker';
import { Request } from './request';
import { Response } from './response';
import { routeRequest } from './router';
import { WebSocket } from './web-socket';

const MAX_OPEN = 5000;
const open = new Map<number, Request>();
// A request that has ended is still named by its redirect, and by the navigation that it served.
const ended = new Recent<Request>(20);
const endedNavigations = new Recent<Request>(100);
const sockets = new Map<number, WebSocket>();

function find(id: number | null | undefined): Request | undefined {
  if (id == null) return undefined;
  const hasId = (request: Request) => request._id === id;
  return open.get(id) ?? endedNavigations.findLast(hasId) ?? ended.findLast(hasId);
}

export function responseTo(request: number | null | undefined): Response | null {
  return find(request)?._response ?? null;
}

function announce(request: Request, event: string, value: unknown): void {
  request._context.emit(event, value);
  request._page?.emit(event, value);
}

function end(request: Request, event: string): void {
  open.delete(request._id);
  (request.isNavigationRequest() ? endedNavigations : ended).add(request, request._characters);
  request._isOver = true;
  announce(request, event, request);
  request._progressed();
}

export function forgetTrafficOf(gone: Page | Worker): void {
  for (const [id, request] of open) if ((request.serviceWorker() ?? request._page) === gone) open.delete(id);
  for (const [id, socket] of sockets) if (socket._page === gone) sockets.delete(id);
}

export const trafficHandlers = {
  request(facts, context) {
    const request = new Request(context, facts, find(facts.redirectedFrom));
    open.set(request._id, request);
    // The browser never reports the end of some, such as those of a document that is gone.
    if (open.size > MAX_OPEN) open.delete(open.keys().next().value as number);
    request._page?._history.requests.add(request, request._characters);
    announce(request, 'request', request);
  },

  response(facts) {
    const request = find(facts.request);
    if (!request) return;
    request._response = new Response(request, facts);
    request._timing = facts.timing;
    announce(request, 'response', request._response);
    request._progressed();
  },

  requestFinished({ request: id, responseEnd }) {
    const request = open.get(id);
    if (!request) return;
    request._timing = { ...request._timing, responseEnd };
    end(request, 'requestfinished');
  },

  requestFailed({ request: id, errorText }) {
    const request = open.get(id);
    if (!request) return;
    request._errorText = errorText;
    end(request, 'requestfailed');
  },

  route({ request: id }) {
    const request = find(id);
    if (request) void routeRequest(request);
    else notify('continueRequest', { request: id });
  },

  webSocket({ socket: id, page: pageId, url }) {
    const page = pages.get(pageId);
    if (!page) return;
    const socket = new WebSocket(page, url);
    sockets.set(id, socket);
    page.emit('websocket', socket);
  },

  webSocketFrame({ socket, sent, binary, data }) {
    sockets
      .get(socket)
      ?.emit(sent ? 'framesent' : 'framereceived', { payload: binary ? Buffer.from(data, 'base64') : data });
  },

  webSocketError({ socket, error }) {
    sockets.get(socket)?.emit('socketerror', error);
  },

  webSocketClosed({ socket: id }) {
    const socket = sockets.get(id);
    if (!socket) return;
    sockets.delete(id);
    socket._isClosed = true;
    socket.emit('close', socket);
  },
} satisfies EventHandlers<BrowserContext>;
