// Starts Footlight, or connects to a running one, and speaks its WebSocket protocol.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import WebSocket from 'ws';
import { type Engine, type EntryResult, ReplyError, type WireError } from './engine';
import { supervise, type Supervised } from './process';

export { type Engine, type EntryResult, ReplyError };

const HANDSHAKE_MS = 10_000;

/** The binary under test: FOOTLIGHT_BIN, or else the release build. */
export const BINARY = process.env.FOOTLIGHT_BIN
  ? resolve(process.env.FOOTLIGHT_BIN)
  : fileURLToPath(new URL('../../target/release/footlight', import.meta.url));

export interface ServerEvent {
  method: string;
  params: Record<string, unknown>;
}

export interface Reply {
  id: string | number | null;
  result?: unknown;
  error?: WireError;
}

export interface Client extends Engine {
  url: string;
  call<Result = unknown>(method: string, params?: object): Promise<Result>;
}

export interface ConnectOptions {
  /** Gets the messages with no id. */
  onEvent?: (event: ServerEvent) => void;
  headers?: Record<string, string>;
}

/** Opens `/ws` on the server at `url` (http://host:port). Rejects if the server refuses the handshake. */
export async function openSocket(url: string, headers?: Record<string, string>): Promise<WebSocket> {
  const socket = new WebSocket(new URL('/ws', url), { headers, handshakeTimeout: HANDSHAKE_MS });
  await once(socket, 'open');
  return socket;
}

export async function connect(url: string, { onEvent, headers }: ConnectOptions = {}): Promise<Client> {
  const socket = await openSocket(url, headers);
  const pending = new Map<Reply['id'], { resolve(result: unknown): void; reject(error: Error): void }>();
  let lastId = 0;
  let failure: Error | undefined;

  socket.on('message', (data, isBinary) => {
    if (isBinary) return;
    const message: Reply | ServerEvent = JSON.parse(String(data));
    if (!('id' in message)) return onEvent?.(message);
    const request = pending.get(message.id);
    pending.delete(message.id);
    if (message.error) request?.reject(new ReplyError(message.error));
    else request?.resolve(message.result);
  });
  socket.on('error', error => (failure = error));
  socket.on('close', () => {
    failure ??= new Error('the connection closed');
    for (const request of pending.values()) request.reject(failure);
    pending.clear();
  });

  const call = <Result>(method: string, params: object = {}) =>
    new Promise<Result>((resolve, reject) => {
      if (failure) return reject(failure);
      pending.set(++lastId, { resolve, reject });
      socket.send(JSON.stringify({ id: lastId, method, params }));
    });

  return {
    url,
    call,
    createSession: async () => (await call<{ sessionId: string }>('createSession')).sessionId,
    closeSession: sessionId => call('closeSession', { sessionId }),
    execute: (sessionId, code, timeoutMs) => call<EntryResult>('execute', { sessionId, code, timeoutMs }),
    stop: async () => socket.terminate(),
  };
}

export interface LaunchOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** On unless false. */
  allowEvaluate?: boolean;
}

export interface Server extends Supervised {
  url: string;
  pid: number;
}

/** Runs `bin serve` on a free port with a throw-away data folder. */
export async function launch(bin = BINARY, extraArgs: string[] = [], options: LaunchOptions = {}): Promise<Server> {
  const dataDir = await mkdtemp(join(tmpdir(), 'footlight-data-'));
  const args = ['serve', '--port', '0', '--data-dir', dataDir, '--headless', '--no-open', ...extraArgs];
  if (options.allowEvaluate !== false) args.push('--allow-evaluate');
  const child = spawn(bin, args, { cwd: options.cwd, env: { ...process.env, ...options.env }, detached: true });
  const server = supervise(child);
  const stop = () => server.stop().then(() => rm(dataDir, { recursive: true, force: true, maxRetries: 5 }));
  try {
    const url = await server.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
    return { ...server, url, pid: Number(child.pid), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export interface ProductOptions extends ConnectOptions, LaunchOptions {
  bin?: string;
  url?: string;
  args?: string[];
}

export interface Product extends Client {
  /** Absent when the server was already running. */
  pid?: number;
}

/** Connects to `url` (default FOOTLIGHT_URL) if there is one, else launches `bin`. `stop` ends only what was launched. */
export async function startProduct(options: ProductOptions = {}): Promise<Product> {
  const { bin, args, url = process.env.FOOTLIGHT_URL } = options;
  if (url) return connect(url, options);
  const server = await launch(bin, args, options);
  try {
    const client = await connect(server.url, options);
    return { ...client, pid: server.pid, stop: () => client.stop().then(server.stop) };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
