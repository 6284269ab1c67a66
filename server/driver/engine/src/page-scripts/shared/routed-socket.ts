// A stand-in for `WebSocket` that reports its traffic to a route, and has a real socket behind it only on demand.
import type { CloseFacts, SocketCommand, SocketData, SocketEvent } from './socket-messages';

export type Report = (socket: string, event: SocketEvent) => unknown;
/** For each socket, what takes the route's commands. They are numbered, as they may arrive out of order. */
export type Switchboard = Map<string, (position: number, command: SocketCommand) => void>;
type Payload = string | Blob | ArrayBuffer | ArrayBufferView<ArrayBuffer>;

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };

/** Copies at once, since the sender may reuse its buffer. */
async function toData(payload: Payload): Promise<SocketData> {
  const isBinary = payload instanceof Blob || payload instanceof ArrayBuffer || ArrayBuffer.isView(payload);
  return isBinary ? new Uint8Array(await new Blob([payload]).arrayBuffer()) : String(payload);
}

function resolveUrl(url: string | URL): string {
  const parsed = URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI) : undefined;
  if (!parsed || !/^(ws|http)s?:$/.test(parsed.protocol))
    throw new DOMException(`Failed to construct 'WebSocket': The URL '${url}' is invalid.`, 'SyntaxError');
  return parsed.href.replace(/^http/, 'ws');
}

/** Gives it `onopen` and its kin. */
function addHandlerProperties(prototype: EventTarget): void {
  for (const type of ['open', 'message', 'error', 'close']) {
    const handlers = new WeakMap<EventTarget, EventListener | null>();
    Object.defineProperty(prototype, `on${type}`, {
      configurable: true,
      get(this: EventTarget) {
        return handlers.get(this) ?? null;
      },
      set(this: EventTarget, handler: EventListener | null) {
        if (!handlers.has(this)) this.addEventListener(type, event => handlers.get(this)?.call(this, event));
        handlers.set(this, typeof handler === 'function' ? handler : null);
      },
    });
  }
}

export function routedWebSocket(NativeSocket: typeof WebSocket, report: Report, switchboard: Switchboard): unknown {
  class RoutedSocket extends EventTarget {
    readonly url: string;
    readyState = STATES.CONNECTING;
    binaryType: BinaryType = 'blob';
    protocol = '';
    extensions = '';
    readonly #id = crypto.getRandomValues(new Uint32Array(2)).join();
    readonly #protocols: string[];
    #server: WebSocket | undefined;
    #isRouted = true;
    /** Messages for a server that has not answered yet. */
    readonly #unsent: SocketData[] = [];
    /** Keeps events in order while binary messages are being read. */
    #reporting: Promise<unknown> = Promise.resolve();

    constructor(url: string | URL, protocols: string | string[] = []) {
      super();
      this.url = resolveUrl(url);
      this.#protocols = [protocols].flat();
      const early = new Map<number, SocketCommand>();
      let next = 0;
      switchboard.set(this.#id, (position, command) => {
        early.set(position, command);
        for (let due; (due = early.get(next)); early.delete(next++)) this.#obey(due);
      });
      report(this.#id, { name: 'created', url: this.url, protocols: this.#protocols });
    }

    get bufferedAmount(): number {
      return this.#server?.bufferedAmount ?? 0;
    }

    send(payload: Payload): void {
      if (this.readyState === STATES.CONNECTING)
        throw new DOMException(
          "Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.",
          'InvalidStateError',
        );
      if (this.readyState !== STATES.OPEN) return;
      if (this.#isRouted) this.#report(toData(payload).then(data => ({ name: 'message', from: 'page', data })));
      else this.#server?.send(payload);
    }

    close(code?: number, reason?: string): void {
      if (code !== undefined && code !== 1000 && (code < 3000 || code > 4999)) {
        const rule = `The close code must be either 1000, or between 3000 and 4999. ${code} is neither.`;
        throw new DOMException(`Failed to execute 'close' on 'WebSocket': ${rule}`, 'InvalidAccessError');
      }
      if (this.readyState >= STATES.CLOSING) return;
      this.readyState = STATES.CLOSING;
      if (this.#isRouted) this.#report({ name: 'close', from: 'page', code, reason, wasClean: true });
      else this.#server?.close(code, reason);
    }

    #report(event: SocketEvent | Promise<SocketEvent>): void {
      this.#reporting = this.#reporting.then(async () => void report(this.#id, await event));
    }

    #obey(command: SocketCommand): void {
      switch (command.name) {
        case 'passThrough':
          this.#isRouted = false;
          return this.readyState === STATES.CLOSING ? this.#end({ code: 1006 }) : this.#connect();
        case 'connect':
          return this.#connect();
        case 'open':
          return this.#open();
        case 'send':
          return command.to === 'page' ? this.#deliver(command.data) : this.#sendToServer(command.data);
        case 'close':
          return command.to === 'server' && this.#server ? this.#closeServer(command) : this.#end(command);
      }
    }

    #connect(): void {
      const server = (this.#server = new NativeSocket(this.url, this.#protocols));
      server.binaryType = 'arraybuffer';
      server.onopen = () => {
        for (const data of this.#unsent.splice(0)) this.#sendToServer(data);
        this.#open();
      };
      server.onerror = () => this.dispatchEvent(new Event('error'));
      server.onmessage = (event: MessageEvent<string | ArrayBuffer>) => {
        const data = typeof event.data === 'string' ? event.data : new Uint8Array(event.data);
        if (this.#isRouted) this.#report({ name: 'message', from: 'server', data });
        else this.#deliver(data);
      };
      server.onclose = ({ code, reason, wasClean }) => {
        if (this.#isRouted) this.#report({ name: 'close', from: 'server', code, reason, wasClean });
        else this.#end({ code, reason, wasClean });
      };
    }

    #sendToServer(data: SocketData): void {
      if (this.#server?.readyState === STATES.CONNECTING) this.#unsent.push(data);
      else this.#server?.send(data as Payload);
    }

    /** A browser may only send some of the codes that it can receive. */
    #closeServer({ code, reason }: CloseFacts): void {
      const isAllowed = code === 1000 || (code !== undefined && code >= 3000 && code <= 4999);
      if (isAllowed) this.#server?.close(code, reason);
      else this.#server?.close();
    }

    #open(): void {
      if (this.readyState !== STATES.CONNECTING) return;
      this.readyState = STATES.OPEN;
      this.protocol = this.#server?.protocol ?? this.#protocols[0] ?? '';
      this.extensions = this.#server?.extensions ?? '';
      this.dispatchEvent(new Event('open'));
    }

    #deliver(message: SocketData): void {
      this.#open();
      if (this.readyState !== STATES.OPEN) return;
      const bytes = typeof message === 'string' ? undefined : new Uint8Array(message);
      const data = bytes ? (this.binaryType === 'blob' ? new Blob([bytes]) : bytes.buffer) : message;
      this.dispatchEvent(new MessageEvent('message', { data, origin: new URL(this.url).origin }));
    }

    #end({ code, reason, wasClean }: CloseFacts): void {
      if (this.readyState === STATES.CLOSED) return;
      const wasClosing = this.readyState === STATES.CLOSING;
      this.readyState = STATES.CLOSED;
      this.dispatchEvent(new CloseEvent('close', { code, reason, wasClean }));
      // The route has yet to hear of it, unless the page began the closing.
      if (this.#isRouted && !wasClosing) this.#report({ name: 'close', from: 'page', code, reason, wasClean });
    }
  }

  addHandlerProperties(RoutedSocket.prototype);
  Object.assign(RoutedSocket.prototype, STATES);
  Object.defineProperty(RoutedSocket.prototype, Symbol.toStringTag, { value: 'WebSocket' });
  return Object.defineProperty(Object.assign(RoutedSocket, STATES), 'name', { value: 'WebSocket' });
}
