// The socket: matches replies to calls, and hands on events.
import WebSocket from 'ws';
import { type ErrorCode, FootlightError } from './error.js';
import type { Details } from './generated.js';

const HANDSHAKE_MS = 10_000;
/** A screenshot of a long page is large. */
const MAX_MESSAGE_BYTES = 256 << 20;

interface Message {
  id?: number | null;
  result?: unknown;
  error?: { code: ErrorCode; message: string; details?: Details };
  method?: string;
  params?: unknown;
}

export interface Connection {
  call(method: string, params: object): Promise<unknown>;
  onEvent(listener: (method: string, params: unknown) => void): void;
  close(): Promise<void>;
}

/** Takes the address as Footlight prints it, which may have the token in it, or just a host and port. */
function endpointOf(address: string): { url: URL; token: string | null } {
  const given = new URL(address.includes('://') ? address : `http://${address}`);
  const path = `${given.pathname.replace(/\/(ws)?$/, '')}/ws`;
  const url = new URL(`${given.protocol.replace('http', 'ws')}//${given.host}${path}`);
  return { url, token: given.searchParams.get('token') };
}

async function openSocket(address: string, ownToken?: string): Promise<WebSocket> {
  let place = 'that address';
  try {
    const endpoint = endpointOf(address);
    const token = ownToken ?? endpoint.token;
    place = endpoint.url.host;
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const socket = new WebSocket(endpoint.url, {
      headers,
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_MESSAGE_BYTES,
    });
    // The listener stays: a later error is followed by `close`, which reports it.
    await new Promise((resolve, reject) => socket.once('open', resolve).on('error', reject));
    return socket;
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = message.endsWith(': 401') ? 'the token is missing or wrong' : message || code;
    throw new FootlightError('CONNECTION_FAILED', `Cannot connect to Footlight at ${place}: ${cause}`);
  }
}

export async function openConnection(address: string, token?: string): Promise<Connection> {
  const socket = await openSocket(address, token);
  const pending = new Map<number, (reply: Message) => void>();
  const listeners: ((method: string, params: unknown) => void)[] = [];
  const lost: Message = { error: { code: 'CONNECTION_CLOSED', message: 'The connection to Footlight has closed.' } };
  const closed = new Promise(resolve => socket.once('close', resolve)).then(() => {
    pending.forEach(settle => settle(lost));
  });
  let lastId = 0;

  socket.on('message', (data, isBinary) => {
    if (isBinary) return;
    const message = JSON.parse(String(data)) as Message;
    const { id, method, params } = message;
    if (typeof id === 'number') pending.get(id)?.(message);
    // Apart from the socket's reader, which a listener that throws would otherwise stop.
    else if (method) listeners.forEach(listener => queueMicrotask(() => listener(method, params)));
  });

  return {
    async call(method, params) {
      const id = ++lastId;
      const { result, error } = await new Promise<Message>(resolve => {
        if (socket.readyState !== WebSocket.OPEN) return resolve(lost);
        socket.send(JSON.stringify({ id, method, params }));
        pending.set(id, resolve);
      });
      pending.delete(id);
      // Made here, so that its stack leads to the caller.
      if (error) throw new FootlightError(error.code, error.message, error.details);
      return result;
    },
    onEvent: listener => void listeners.push(listener),
    close() {
      socket.close();
      return closed;
    },
  };
}
