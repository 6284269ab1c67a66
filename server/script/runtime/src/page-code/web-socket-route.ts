// `routeWebSocket` and `WebSocketRoute`. The page's end is `page-scripts/web-socket.ts`.
import type {
  CloseFacts,
  SocketCommand,
  SocketData,
  SocketEvent,
} from '../../../../driver/engine/src/page-scripts/shared/socket-messages';
import { frames } from '../api/registry';
import { ApiObject } from '../core/api-object';
import { runCallback } from '../core/callbacks';
import { acted } from '../core/entry-state';
import { call, onHost } from '../core/host';
import { printCall } from '../core/title';
import { Buffer } from '../globals/buffer';
import { enableBindings } from './bindings';
import { registerCallback, type SnippetCallback } from './callbacks';
import { packBuiltin } from './evaluation';
import { isGone, runInFutureDocuments, runInOpenDocuments, type Scope } from './scope';

type Side = 'page' | 'server';

interface Rule {
  scope: Scope;
  matches(url: string): boolean;
  handler(route: WebSocketRoute): unknown;
}

/** One socket of a page, with the route that faces the page and, once connected, the one that faces the server. */
class Connection {
  readonly routes: Partial<Record<Side, WebSocketRoute>> = { page: new WebSocketRoute(this, 'page') };
  #commandsSent = 0;

  constructor(
    readonly frame: number,
    readonly socket: string,
    readonly url: string,
    readonly protocols: string[],
  ) {}

  /** Never fails: a socket whose document has gone has simply closed. */
  async tell(command: SocketCommand): Promise<void> {
    const packed = packBuiltin('web-socket', { socket: this.socket, position: this.#commandsSent++, command });
    await call({ api: 'webSocketRoute' }, 'evaluate', { on: { frame: this.frame }, ...packed }).catch(() => {});
  }

  /** What a side has no handler for is passed on to the other. */
  receive(event: Exclude<SocketEvent, { name: 'created' }>): void {
    const route = this.routes[event.from];
    const to = event.from === 'page' ? 'server' : 'page';
    if (event.name === 'message') {
      const { data } = event;
      const handler = route?._onMessage;
      if (handler)
        runCallback('a WebSocket message handler', () => handler(typeof data === 'string' ? data : Buffer.from(data)));
      else void this.tell({ name: 'send', to, data });
      return;
    }
    const { code, reason, wasClean } = event;
    const handler = route?._onClose;
    if (handler) runCallback('a WebSocket close handler', () => handler(code, reason));
    else void this.tell({ name: 'close', to, code, reason, wasClean });
  }
}

export class WebSocketRoute extends ApiObject {
  _onMessage: ((message: string | Buffer) => unknown) | undefined;
  _onClose: ((code: number | undefined, reason: string | undefined) => unknown) | undefined;
  readonly #connection: Connection;
  readonly #side: Side;

  constructor(connection: Connection, side: Side) {
    super();
    this.#connection = connection;
    this.#side = side;
  }

  get _api(): string {
    return 'webSocketRoute';
  }

  override _summary(): unknown {
    return { url: this.url() };
  }

  url(): string {
    return this.#connection.url;
  }

  protocols(): string[] {
    return [...this.#connection.protocols];
  }

  onMessage(handler: (message: string | Buffer) => unknown): void {
    this._onMessage = handler;
  }

  onClose(handler: (code: number | undefined, reason: string | undefined) => unknown): void {
    this._onClose = handler;
  }

  send(message: SocketData): void {
    if (typeof message !== 'string' && !(message instanceof Uint8Array))
      throw new TypeError('webSocketRoute.send: message: expected string or Buffer');
    void this.#connection.tell({
      name: 'send',
      to: this.#side,
      data: typeof message === 'string' ? message : new Uint8Array(message),
    });
    acted();
  }

  async close({ code, reason }: CloseFacts = {}): Promise<void> {
    await this.#connection.tell({ name: 'close', to: this.#side, code, reason, wasClean: true });
    acted();
  }

  connectToServer(): WebSocketRoute {
    if (this.#side === 'server') throw new Error('connectToServer must be called on the page-side WebSocketRoute');
    if (this.#connection.routes.server) throw new Error('Already connected to the server');
    void this.#connection.tell({ name: 'connect' });
    return (this.#connection.routes.server = new WebSocketRoute(this.#connection, 'server'));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** The newest first. */
let rules: Rule[] = [];
const connections = new Map<string, Connection>();
let listener: SnippetCallback | undefined;

async function accept(connection: Connection): Promise<void> {
  const page = frames.get(connection.frame)?.page();
  let rule: Rule | undefined;
  runCallback('a WebSocket URL matcher', () => {
    const ruleOf = (scope: Scope | undefined) =>
      rules.find(other => other.scope === scope && other.matches(connection.url));
    rule = ruleOf(page) ?? ruleOf(page?._context);
  });
  if (!rule) return connection.tell({ name: 'passThrough' });
  connections.set(connection.socket, connection);
  await runCallback('a WebSocket route handler', () => rule?.handler(connection.routes.page as WebSocketRoute));
  if (!connection.routes.server) await connection.tell({ name: 'open' });
}

function closeSocketsOf(hasLeft: (frame: number) => boolean): void {
  for (const [socket, connection] of connections) {
    if (!hasLeft(connection.frame)) continue;
    connections.delete(socket);
    for (const from of ['page', 'server'] as const)
      if (connection.routes[from]?._onClose) connection.receive({ name: 'close', from, wasClean: true });
  }
}

function startListening(): SnippetCallback {
  onHost('frameNavigated', event => event.newDocument && closeSocketsOf(frame => frame === event.frame));
  for (const name of ['frameDetached', 'pageClosed'] as const)
    onHost(name, () => closeSocketsOf(frame => !frames.has(frame)));
  return registerCallback((frame, args) => {
    const [socket, event] = args as [string, SocketEvent];
    if (event.name === 'created') void accept(new Connection(frame, socket, event.url, event.protocols));
    else connections.get(socket)?.receive(event);
  });
}

export async function routeWebSocket(
  api: string,
  scope: Scope,
  matches: Rule['matches'],
  handler: Rule['handler'],
): Promise<void> {
  const isFirst = !rules.some(rule => rule.scope === scope);
  rules = [{ scope, matches, handler }, ...rules.filter(rule => !isGone(rule.scope))];
  if (isFirst) {
    const install = packBuiltin('web-socket', { report: (listener ??= startListening()) });
    await enableBindings(api, scope);
    await runInFutureDocuments({ api, title: printCall(api.replace('browserContext', 'context'), []) }, scope, install);
    await runInOpenDocuments(api, scope, install);
  }
  acted();
}
