// An app whose server lets it down, for the tests of what a failure is put down to.
import { type Owner, startSite } from '../server/harness';
import type { SitePage } from '../support/site';

export const TOKENS = { query: 'qk-5Hn2Zc8Lw1Vd7Ry4', body: 'bk-6Tg3Mx9Pa2Js5Ue8' };

/** More than the hook keeps. */
const IMAGES = 220;

/** `[data-answered]` matches once the page has read a response, so that a test need not guess at the time. */
const CUSTOMERS = `<title>Customers</title>
<h1>Customers</h1>
<p role="status">Draft</p>
<button onclick="ask('/api/customers?access_token=${TOKENS.query}', 'POST')">Save</button>
<button onclick="ask('/api/orders?page=1')">Orders</button>
<button onclick="ask('/api/import', 'POST').then(drawImages)">Import</button>
<button onclick="ask('/api/archive', 'POST')">Archive</button>
<button onclick="ask('/api/report')">Report</button>
<label><input type="checkbox" checked>Newsletter</label>
<label>Nickname <input value="Ann" readonly class="short wide"></label>
<label>Country <select><option>France</option><option>Spain</option></select></label>
<script>
  async function ask(url, method) {
    await (await fetch(url, { method })).text();
    document.body.dataset.answered = '';
  }
  async function drawImages() {
    const images = Array.from({ length: ${IMAGES} }, (_, id) => Object.assign(new Image(), { src: '/dot.svg?' + id }));
    await Promise.all(images.map(image => new Promise(resolve => (image.onload = resolve))));
    document.body.dataset.drawn = '';
  }
</script>`;

/** The reason for whatever fails after a click on Save. */
export const FAILED_SAVE =
  /POST \/api\/customers\?access_token=•+ answered 500: .*is taken.* It was sent after .*'Save'/;

/** The reason for a wait for `/api/orders` that fails after a click on Orders. */
export const NEAR_MISS = /The nearest to .*api.*orders.* is GET \/api\/orders\?page=1 \(200\), which does not match/;

function json(status: number, data: unknown): SitePage {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(data), doctype: false };
}

export function startCustomers(owner: Owner) {
  const trace = Array.from({ length: 500 }, (_, line) => `at import.js:${line}`);
  return startSite(owner, {
    '/': CUSTOMERS,
    '/login': '<title>Log in</title><input type="password" aria-label="Password">',
    '/account': { status: 302, headers: { location: '/login' }, body: '' },
    '/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>',
    '/api/customers': json(500, { email: ['is taken'], token: TOKENS.body }),
    '/api/import': json(502, { token: TOKENS.body, trace }),
    '/api/archive': json(200, { errors: [{ message: 'No such customer' }] }),
    '/api/orders': json(200, [{ id: 1 }]),
    '/api/report': { status: 401, headers: { 'www-authenticate': 'Bearer realm="reports"' }, body: '' },
  });
}
