// The app: a list of notes behind a login.
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import process from 'node:process';
import { text } from 'node:stream/consumers';

const DATABASE_FILE = '.state/notes.json';

const LOGIN = `<h1>Log in</h1>
<form method="post"><input name="user" aria-label="User"><button>Log in</button></form>`;

const NOTES = `<h1 data-qa="heading" style="width: 300px; background: teal; color: white">Notes</h1>
<ul></ul>
<input aria-label="New note"><button onclick="load({ method: 'POST', body: this.previousSibling.value })">Add note</button>
<a href="/api/notes" download="notes.json">Export</a>
<p role="alert" hidden>The server is down</p>
<script>
  async function load(options) {
    const response = await fetch('/api/notes', options);
    if (!response.ok) return (document.querySelector('p').hidden = false);
    const items = (await response.json()).map(note => Object.assign(document.createElement('li'), { textContent: note }));
    document.querySelector('ul').replaceChildren(...items);
  }
  load();
</script>`;

createServer(async (request, response) => {
  const { url, method, headers } = request;
  const body = await text(request);
  const show = html => response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${html}`);
  if (url === '/login' && method === 'GET') return show(LOGIN);
  if (url === '/login') return response.writeHead(303, { location: '/', 'set-cookie': body }).end();
  if (headers.cookie !== 'user=ann') return response.writeHead(303, { location: '/login' }).end();
  if (url !== '/api/notes') return show(NOTES);
  const notes = JSON.parse(readFileSync(DATABASE_FILE, 'utf8'));
  if (method === 'POST') {
    notes.push(body);
    writeFileSync(DATABASE_FILE, JSON.stringify(notes));
  }
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(notes));
}).listen(Number(process.env.PORT), '127.0.0.1');
