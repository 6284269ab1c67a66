// A local model server that checks each request as its provider would, and answers from a script.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { listen } from '../../support/site';
import { type Answer, type Failure, type HttpRequest, type Prompt, Rejection, type Wire } from './wire';

/** The one key that the mocks accept. */
export const KEY = `key-${randomUUID()}`;
export const DEFAULT_USAGE = { input: 100, output: 10 };

export interface Exchange {
  prompt: Prompt;
  /** The request's body as it came. */
  body: string;
  /** By `performance.now()`. */
  arrivedAt: number;
  /** Settles when the answer is whole, or its connection is gone. */
  ended: Promise<unknown>;
}

export type Reply = Answer | Failure;
export type Turn = Reply | ((prompt: Prompt) => Reply | Promise<Reply>);

export interface MockModel {
  wire: Wire;
  url: string;
  /** The requests that it accepted. */
  exchanges: Exchange[];
  /** Why it refused each of the others, and what went wrong in the script. */
  rejections: string[];

  close(): Promise<void>;
}

/** Cuts within characters of several bytes, between CR and LF, and elsewhere regardless of events. */
function awkwardPieces(events: string[]): Buffer[] {
  const bytes = Buffer.from(events.join(''));
  const pieces: Buffer[] = [];
  let start = 0;
  bytes.forEach((byte, at) => {
    if (byte < 0xc0 && byte !== 0x0d && at - start < 211 && at < bytes.length - 1) return;
    pieces.push(bytes.subarray(start, at + 1));
    start = at + 1;
  });
  return pieces;
}

async function send(response: http.ServerResponse, events: string[]): Promise<void> {
  for (const piece of awkwardPieces(events)) {
    await new Promise(resolve => response.write(piece, resolve));
    await nextTurn();
  }
}

function fail(wire: Wire, response: http.ServerResponse, failure: Failure & { param?: string }): void {
  const { body, headers } = wire.describe({
    ...failure,
    message: failure.message ?? http.STATUS_CODES[failure.status] ?? 'Overloaded',
  });
  response.writeHead(failure.status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function answer(wire: Wire, request: HttpRequest, response: http.ServerResponse, reply: Answer): Promise<void> {
  const stream = wire.stream({ usage: DEFAULT_USAGE, ...reply }, request);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  await send(response, stream.opening);
  await reply.afterText?.();
  await send(response, stream.calls);
  if (reply.fault === 'stall') return;
  if (reply.fault === 'hangUp') return void response.destroy();
  if (reply.fault !== 'earlyEnd') await send(response, reply.fault === 'error' ? [stream.error] : stream.ending);
  response.end();
}

function parseRequest({ method, url = '/', headers }: http.IncomingMessage, body: string): HttpRequest {
  if (method !== 'POST') throw new Rejection(405, 'Method not allowed');
  if (!headers['content-type']?.startsWith('application/json'))
    throw new Rejection(400, 'The body must be application/json.');
  try {
    return { url: new URL(url, 'http://127.0.0.1'), headers, body: JSON.parse(body) };
  } catch {
    throw new Rejection(400, 'The body is not valid JSON.');
  }
}

/** Each accepted request takes one of the `turns`. */
export async function startMock(wire: Wire, turns: Turn[]): Promise<MockModel> {
  const exchanges: Exchange[] = [];
  const rejections: string[] = [];
  const script = [...turns];

  async function serve(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const body = await text(incoming);
    const request = parseRequest(incoming, body);
    const prompt = wire.read(request, KEY);
    exchanges.push({ prompt, body, arrivedAt: performance.now(), ended: once(response, 'close') });
    const turn = script.shift();
    if (!turn) throw new Error('The script has no more turns.');
    const reply = typeof turn === 'function' ? await turn(prompt) : turn;
    if ('status' in reply) fail(wire, response, reply);
    else await answer(wire, request, response, reply);
  }

  const server = http.createServer((request, response) => {
    serve(request, response).catch((error: Error) => {
      rejections.push(error.message);
      if (response.headersSent) return void response.destroy();
      // A 400 is not retried, so a broken script fails its test at once.
      fail(wire, response, { status: 400, ...(error instanceof Rejection ? error : {}), message: error.message });
    });
  });
  const { port, close } = await listen(server);

  return { wire, url: `http://127.0.0.1:${port}${wire.basePath}`, exchanges, rejections, close };
}
