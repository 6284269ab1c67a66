// Serves the pages of the JavaScript libraries, and keeps what each browser context has saved.
import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { bundles, WIDGET_LIBRARIES } from '../../support/bundles';
import { listen } from '../../support/site';

const PAGES = new URL('pages', import.meta.url);
const INPUT_LIBRARIES = { autonumeric: '4.10.10', inputmask: '5.0.10', 'monaco-editor': '0.58.0' };

const root = (height = 'auto') => `<div id="root" style="height: ${height}"></div>`;
const form = (...parts: string[]) => `<form>${parts.join('')}<p><button>Save</button></p></form>`;
const field = (id: string, label: string, value = '') =>
  `<p><label for="${id}">${label}</label> <input id="${id}" value="${value}"></p>`;
const styles = (name: string) => `<link rel="stylesheet" href="/assets/${name}.css">`;
const page = (title: string, script: string, body: string) => `<!doctype html>
  <html lang="en"><meta charset="utf-8"><title>${title}</title>
  <body style="font-family: sans-serif"><main><h1>${title}</h1>${body}<p id="progress" role="status"></p></main>
  <script src="/assets/${script}.js"></script>`;

const DOCUMENTS = new Map([
  ['/booking', page('New booking', 'antd', root())],
  ['/members', page('Club members', 'antd', root())],
  ['/code', page('Check in', 'antd', root())],
  ['/orders', page('Orders', 'grid', `<p><button id="ship">Ship selected</button></p>${root('480px')}`)],
  ['/article', page('Edit article', 'quill', styles('quill') + form(root('240px')))],
  ['/script', page('Edit script', 'monaco', styles('monaco') + form(root('300px')))],
  ['/invoice', page('Invoice', 'amounts', form(field('amount', 'Amount'), field('shipping', 'Shipping')))],
  [
    '/contact',
    page(
      'Contact',
      'masks',
      form(field('phone', 'Phone'), field('birthday', 'Birthday'), field('plate', 'Number plate', 'KL-4821')),
    ),
  ],
]);

export async function startWeb(): Promise<{ origin: string; stop(): Promise<void> }> {
  const assets = new Map([
    ...(await bundles(PAGES, ['antd.jsx', 'grid.js', 'quill.js'], WIDGET_LIBRARIES)),
    ...(await bundles(PAGES, ['monaco.js', 'monaco-worker.js', 'amounts.js', 'masks.js'], INPUT_LIBRARIES)),
  ]);
  const saved = new Map<string, object>();

  async function respond(request: http.IncomingMessage, response: http.ServerResponse) {
    const { method, url = '/', headers } = request;
    const visitor = headers.cookie?.match(/visitor=([\w-]+)/)?.[1] ?? randomUUID();
    const send = (type: string, body?: string) =>
      response
        .writeHead(body ? 200 : 404, {
          'content-type': `${type}; charset=utf-8`,
          'set-cookie': `visitor=${visitor}; Path=/`,
        })
        .end(body);
    if (url.startsWith('/assets/'))
      return send(url.endsWith('.css') ? 'text/css' : 'text/javascript', assets.get(url.replace('/assets/', '')));
    if (url !== '/state') return send('text/html', DOCUMENTS.get(url));
    if (method === 'POST') {
      const fields = (await json(request)) as object;
      saved.set(visitor, { ...saved.get(visitor), ...fields });
    }
    return send('application/json', JSON.stringify(saved.get(visitor) ?? {}));
  }

  const server = http.createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  const { port, close } = await listen(server);
  return { origin: `http://127.0.0.1:${port}`, stop: close };
}
