// Serves pages on loopback under two sites, so that a frame from the other one runs in a process of its own.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo, Server, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketServer } from 'ws';

const TYPES: Record<string, string> = {
  js: 'text/javascript',
  css: 'text/css',
  json: 'application/json',
  txt: 'text/plain',
  svg: 'image/svg+xml',
};

// Served as /log.js. watch('click keyup', 'key') appends "type target key" to `log` per event.
const LOG_SCRIPT = `
var log = [];
function watch(types, fields) {
  for (const type of types.split(' '))
    document.addEventListener(type, event => {
      const target = event.composedPath()[0];
      const details = (fields ? fields.split(' ') : []).map(field => event[field]);
      const parts = [type, target.id || target.nodeName, ...details];
      log.push(parts.filter(part => part !== undefined && part !== null).join(' '));
    }, true);
}`;

export interface SitePage {
  body: string;
  status?: number;
  headers?: Record<string, string | string[]>;
  /** Milliseconds before the answer. */
  delay?: number;
  /** HTML gets a doctype unless this is false. */
  doctype?: boolean;
  /** Answers with the request as JSON. */
  echo?: boolean;
  /** Hangs up without an answer. */
  drop?: boolean;
  /** Accepts WebSockets, and sends each message back. */
  socket?: boolean;
}

export interface Site {
  /** `http://127.0.0.1:PORT`, written `{{origin}}`. */
  origin: string;
  /** `http://localhost:PORT`, written `{{other}}`. */
  other: string;
  /** The path and query of each request so far. */
  requests: string[];
  /** Turns placeholders into addresses. */
  expand(text: string): string;
  /** Turns addresses into placeholders. */
  collapse(text: string): string;
  close(): Promise<void>;
}

const pathOf = ({ url = '/' }: http.IncomingMessage) => url.replace(/\?.*/, '');

/** Binds `server` to a free loopback port. */
export async function listen(server: Server): Promise<{ port: number; close(): Promise<void> }> {
  // Tracked here because closeAllConnections leaves upgraded ones open.
  const connections = new Set<Socket>();
  server.on('connection', socket => connections.add(socket.once('close', () => connections.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () =>
    new Promise<void>(resolve => {
      server.close(() => resolve());
      connections.forEach(socket => socket.destroy());
    });
  return { port: (server.address() as AddressInfo).port, close };
}

/** `pages` are keyed by path; the query is ignored, and the extension sets the content type. */
export async function serveSite(pages: Record<string, SitePage>): Promise<Site> {
  const all: Record<string, SitePage> = {
    '/log.js': { body: LOG_SCRIPT },
    '/favicon.ico': { status: 204, body: '' },
    ...pages,
  };
  const requests: string[] = [];
  const server = http.createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  const sockets = new WebSocketServer({ noServer: true });
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    if (!all[pathOf(request)]?.socket) return void stream.end('HTTP/1.1 404 Not Found\r\n\r\n');
    sockets.handleUpgrade(request, stream, head, socket =>
      socket.on('message', (data, binary) => socket.send(data, { binary })).on('error', () => socket.terminate()),
    );
  });
  const { port, close } = await listen(server);
  const origin = `http://127.0.0.1:${port}`;
  const other = `http://localhost:${port}`;
  const expand = (text: string) => text.replaceAll('{{origin}}', origin).replaceAll('{{other}}', other);
  const collapse = (text: string) => text.replaceAll(origin, '{{origin}}').replaceAll(other, '{{other}}');

  async function respond(request: http.IncomingMessage, response: http.ServerResponse) {
    const { method, url = '/', headers } = request;
    requests.push(url);
    const path = pathOf(request);
    const page = all[path] ?? { status: 404, body: '<title>Not found</title>Not found' };
    const received = await text(request);
    if (page.delay) await sleep(page.delay, undefined, { ref: false });
    if (page.drop) return void response.destroy();

    const type = TYPES[page.echo ? 'json' : path.replace(/.*\./, '')] ?? 'text/html';
    const body = page.echo ? JSON.stringify({ method, url, headers, body: received }) : expand(page.body);
    response.writeHead(page.status ?? 200, {
      'content-type': `${type}; charset=utf-8`,
      'cache-control': 'no-store',
      ...JSON.parse(expand(JSON.stringify(page.headers ?? {}))),
    });
    response.end(type === 'text/html' && page.doctype !== false ? `<!doctype html>${body}` : body);
  }

  return { origin, other, requests, expand, collapse, close };
}
