// Serves the Ant Design, AG Grid and Quill pages and their API, and breaks the requests that a case names.
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundles, WIDGET_LIBRARIES } from '../../support/bundles';
import { listen } from '../../support/site';
import { hang, json, type AppServer, type WebFault } from '../fault';
import { createApi } from './api';
import { documents } from './documents';

/** The server's side of the trouble that noise.js makes. */
const NOISE = [
  json('POST /api/telemetry', 500, { error: 'The queue is full' }),
  json('POST /api/presence', 503, { error: 'Service unavailable' }),
  json('POST /api/usage', 403, { error: 'Invalid write key' }),
  hang('GET /api/updates.*'),
];

interface Reply {
  status: number;
  body: string;
  headers: Record<string, string>;
}

const reply = (type: string, body: string, status = 200): Reply => ({
  status,
  body,
  headers: { 'content-type': `${type}; charset=utf-8` },
});

export async function startWeb(tracker: string): Promise<AppServer<WebFault>> {
  const pages = documents(tracker);
  const assets = await bundles(
    new URL('pages', import.meta.url),
    ['antd.jsx', 'grid.js', 'quill.js'],
    WIDGET_LIBRARIES,
  );
  assets.set('noise.js', await readFile(new URL('../noise/noise.js', import.meta.url), 'utf8'));
  let api = createApi();
  let faults: WebFault[] = NOISE;

  function route(method: string, { pathname, searchParams }: URL, received: string): Reply {
    const page = pages.get(pathname);
    if (page) return reply('text/html', page);
    const asset = assets.get(pathname.replace('/assets/', ''));
    if (asset) return reply(pathname.endsWith('.css') ? 'text/css' : 'text/javascript', asset);
    const data = api(`${method} ${pathname}`, searchParams, JSON.parse(received || '{}'));
    if (data) return reply('application/json', JSON.stringify(data));
    return reply('text/html', '<!doctype html><title>Sorry</title><h1>We looked everywhere</h1>', 404);
  }

  async function respond(request: http.IncomingMessage, response: http.ServerResponse) {
    const { method = 'GET', url = '/' } = request;
    const fault = faults.find(({ on }) => new RegExp(`^(?:${on})$`).test(`${method} ${url}`));
    const received = await text(request);
    if (fault?.effect === 'delay') await sleep(fault.ms, undefined, { ref: false });
    // A request that outlives its case must not touch the next one's data.
    if (fault?.effect === 'drop' || request.socket.destroyed) return void response.destroy();
    const { status, body, headers } =
      fault?.effect === 'answer' ? fault : route(method, new URL(url, origin), received);
    response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) });
    if (fault?.effect === 'cut') response.write(body.slice(0, body.length / 2), () => request.socket.end());
    else response.end(body);
  }

  const server = http.createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  const { port, close } = await listen(server);
  const origin = `http://127.0.0.1:${port}`;
  const reset = async (next: WebFault[]) => {
    api = createApi();
    faults = [...next, ...NOISE];
  };
  return { origin, reset, stop: close };
}
