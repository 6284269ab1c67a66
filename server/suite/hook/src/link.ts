// The connection to Footlight. It opens on first use, and keeps the process alive only while an answer is due.

import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Adaptation, Breakpoint, Decision, HookSettings, Message, Push } from './generated';

/** `settings.json`, beside the hook. `Hook::write` adds these to it. */
interface Settings extends HookSettings {
  port: number;
  token: string;
  executablePath: string | null;
  headless: boolean | null;
  cdp: string | null;
  /** `origins` are those that get them besides the app's. */
  credentials: { username: string; password: string; origins: string[] } | null;
}

/** The messages that Footlight answers. The others are notifications. */
interface Results {
  values: unknown;
  breakpoints: Breakpoint[];
  hold: Decision;
  configure: Adaptation;
  findBrowser: string;
  runMarkdown: string;
  runEnded: unknown;
}

type Params<Method extends Message['method']> = Extract<Message, { method: Method }>['params'];

/** Given by the loader that scripts/bundle.js puts around this bundle. */
declare const HOOK_FILE: string;

export const hookFile = HOOK_FILE;
export const settings: Settings = JSON.parse(readFileSync(join(hookFile, '../settings.json'), 'utf8'));

let socket: Socket | undefined;
let lastId = 0;
const pending = new Map<number, (result: unknown) => void>();
let pushListener: ((push: Push) => void) | undefined;

export function openSocket(role: 'calls' | 'cdp'): Socket {
  const opened = connect({ host: '127.0.0.1', port: settings.port, noDelay: true }).unref();
  // Its `close` follows.
  opened.on('error', () => undefined);
  opened.write(`${settings.token} ${role}\n`);
  return opened;
}

function settle(id: number, result: unknown): void {
  pending.get(id)?.(result);
  pending.delete(id);
  if (pending.size === 0) socket?.unref();
}

function linked(): Socket {
  if (socket) return socket;
  socket = openSocket('calls');
  const lines = createInterface({ input: socket }).on('error', () => undefined);
  lines.on('line', line => {
    const { id, result } = JSON.parse(line) as { id: number | null; result: unknown };
    if (id === null) pushListener?.(result as Push);
    else settle(id, result ?? undefined);
  });
  socket.on('close', () => {
    for (const id of pending.keys()) settle(id, undefined);
  });
  return socket;
}

export function notify<Method extends Exclude<Message['method'], keyof Results>>(
  method: Method,
  params: Params<Method>,
): void {
  linked().write(`${JSON.stringify({ method, params })}\n`);
}

/** Gives undefined if Footlight has refused, or has gone. */
export function request<Method extends keyof Results>(
  method: Method,
  params: Params<Method>,
): Promise<Results[Method] | undefined> {
  if (linked().destroyed) return Promise.resolve(undefined);
  const id = ++lastId;
  const line = JSON.stringify({ id, method, params });
  linked().ref().write(`${line}\n`);
  return new Promise(resolve => pending.set(id, resolve as (result: unknown) => void));
}

export function onPush(listener: (push: Push) => void): void {
  pushListener = listener;
}
