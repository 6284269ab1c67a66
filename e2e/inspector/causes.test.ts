// One small page for each way in which an app, and not only a locator, makes a call fail: what `execute` says of it.
import assert from 'node:assert/strict';
import { EventEmitter, on, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Explanation, LogEntry, Tree } from '../../clients/typescript/src/generated';
import { ReplyError, startProduct, type Product } from '../support/product';
import { serveSite, type Site } from '../support/site';
import { CASES, SOON } from './cause-cases';

const TIMEOUT_MS = 30_000;
const NEVER_MS = 3_600_000;

const LARGE_TABLE = `<table style="table-layout: fixed; width: 600px"><tbody id="rows"></table><script>
  rows.innerHTML = Array.from({ length: 20000 }, (_, index) =>
    '<tr><td>' + (index === 19990 ? 'Margaret Hamilton' : 'Customer ' + index) + '<td><button>Edit</button>').join('');
</script>`;

const SPINNER = `<script>onmessage = () => {
  const request = new XMLHttpRequest();
  request.open('GET', '/spinning', false);
  request.send();
  for (;;);
}</script>`;

const events = new EventEmitter();
let site: Site;
let product: Product;
let sessionId: string;

before(async () => {
  const failedSave = await readFile(new URL('failed-save.html', import.meta.url), 'utf8');
  site = await serveSite({
    ...Object.fromEntries(CASES.map(({ html }, index) => [`/${index}`, { body: html }])),
    '/failed-save': { body: failedSave, doctype: false },
    '/large': { body: LARGE_TABLE },
    '/framed': { body: '<button>Sign in</button><iframe src="{{other}}/spinner"></iframe>' },
    '/spinner': { body: SPINNER },
    '/api/customers': { status: 500, body: 'duplicate key', doctype: false },
    '/api/orders': { body: '' },
    '/api/dropped': { body: '', drop: true },
    '/api/silent': { body: '', delay: NEVER_MS },
    '/private': { status: 302, headers: { location: '/welcome' }, body: '' },
    '/welcome': { body: '<label>Password <input type="password"></label>' },
    '/guarded': { status: 401, headers: { 'www-authenticate': 'Basic realm="Staff"' }, body: 'Who is it?' },
  });
  product = await startProduct({ onEvent: ({ method, params }) => events.emit(method, params) });
});
after(() => Promise.all([product?.stop(), site?.close()]));

beforeEach(async () => {
  ({ sessionId } = await product.call<{ sessionId: string }>('createSession', { baseUrl: site.origin }));
});
afterEach(() => product.closeSession(sessionId));

const run = (code: string) => product.execute(sessionId, code, TIMEOUT_MS);
const call = <Result>(method: string, params = {}) => product.call<Result>(method, { sessionId, ...params });

async function explanationOf(entry: string): Promise<Explanation> {
  const error: unknown = await run(entry).then(
    () => assert.fail('The entry must fail.'),
    failure => failure,
  );
  assert.ok(error instanceof ReplyError && error.details?.explanation, `There is no explanation of ${error}`);
  return error.details.explanation as Explanation;
}

CASES.forEach(({ cause, entry, first, also, never, fixes = [], afterFix }, index) => {
  test(cause, async () => {
    await run(`await page.goto('/${index}')`);
    const { reasons, suggestions } = await explanationOf(entry);
    const all = reasons.join('\n');
    assert.match(reasons[0] ?? '', first, all);
    if (also) assert.match(all, also);
    if (never) assert.doesNotMatch(all, never);
    assert.deepEqual(
      suggestions.map(({ code }) => code),
      fixes,
    );
    if (afterFix === undefined) return;
    await run(`await page.reload(); ${suggestions[0]?.entry.replaceAll(SOON, '{}')}\n${afterFix}`);
  });
});

const SAVE = `await page.goto('/failed-save'); await page.getByRole('button', { name: 'Save' }).click();`;
const SEE_SAVED = `await expect(page.getByText('Customer saved')).toBeVisible(${SOON});`;

test('a save that fails is told by its request, its body and its alert, each with a link', async () => {
  const { reasons, evidence, suggestions } = await explanationOf(
    `${SAVE} await page.getByText('Could not save').waitFor(); ${SEE_SAVED}`,
  );
  assert.match(reasons[0] ?? '', /^POST \/api\/customers answered 500: "duplicate key"/);
  assert.match(reasons[1] ?? '', /^The page shows the alert "Could not save"\./);
  assert.deepEqual(
    evidence.slice(0, 2).map(link => Object.keys(link).find(key => key !== 'reason')),
    ['request', 'element'],
  );
  assert.doesNotMatch(reasons.join(), /"Customers"/);
  assert.deepEqual(suggestions, []);
});

test('a message that has been cleared was there, and has gone', async () => {
  const { reasons, suggestions } = await explanationOf(`
    await page.route('**/api/customers', route => route.fulfill({ status: 201 }));
    await page.addInitScript(() => new MutationObserver(records => {
      if (records.some(record => record.removedNodes[0]?.data === 'Customer saved')) document.title = 'Cleared';
    }).observe(document, { subtree: true, childList: true }));
    ${SAVE} await expect(page).toHaveTitle('Cleared'); ${SEE_SAVED}`);
  assert.match(reasons[0] ?? '', /^The text "Customer saved" was there, and has gone\. It went .* after .*Save/);
  assert.deepEqual(suggestions, []);
});

test('a typo is mended at the end of 20,000 rows, and the tree is searched to there', async () => {
  await run(`await page.goto('/large')`);
  const edit = (name: string) => `page.getByRole('row', { name: '${name}' }).getByRole('button')`;
  const { suggestions } = await explanationOf(`await ${edit('Margaret Hamliton')}.click(${SOON})`);
  assert.equal(suggestions[0]?.code, edit('Margaret Hamilton'));

  const { nodes } = await call<Tree>('getAccessibilityTree', { search: 'hamilton cell' });
  assert.deepEqual(
    nodes.map(({ depth, role }) => [depth, role]),
    ['table', 'rowgroup', 'row', 'cell'].map((role, depth) => [depth, role]),
  );
});

test('a cross-site frame that spins blocks neither an explanation, nor the tree, nor recording', async () => {
  await run(`await page.goto('/framed'); await page.evaluate(() => frames[0].postMessage('', '*'))`);
  while (!site.requests.includes('/spinning')) await sleep(10);

  const { suggestions } = await explanationOf(`await page.getByRole('button', { name: 'Sing in' }).click(${SOON})`);
  assert.equal(suggestions[0]?.code, `page.getByRole('button', { name: 'Sign in' })`);
  const { nodes } = await call<Tree>('getAccessibilityTree');
  assert.deepEqual(
    nodes.map(({ role, states }) => [role, ...states]),
    [['button'], ['iframe', 'not responding']],
  );
  await call('startRecording');
  await call('stopRecording');
});

test('a call that is watched is explained while it waits', async () => {
  await run(`await page.setContent('<button>Sign in</button>')`);
  await call('watch');
  const logs = on(events, 'callLog') as AsyncIterable<[{ entries: LogEntry[] }]>;
  const entry = run(`await page.getByRole('button', { name: 'Sing in' }).click({ timeout: 0 })`);
  const cancelled = assert.rejects(entry, { code: 'CANCELLED' });
  for await (const [{ entries }] of logs) {
    const waiting = entries.flatMap(({ calls }) => calls).find(({ explanation }) => explanation);
    if (!waiting) continue;
    assert.equal(waiting.status, 'inProgress');
    assert.match(waiting.explanation?.reasons[0] ?? '', /"Sign in", not "Sing in"/);
    break;
  }
  await call('cancel');
  await cancelled;
});

test('a change deep in a page is told to those who watch it', async () => {
  await run(`await page.setContent('<p><b id="count">1</b></p>')`);
  await call('watch', { pictures: true });
  // The second cannot be that of the page's loading.
  for (const count of ['2', '3']) {
    const changed = once(events, 'pageChanged');
    await run(`await page.locator('#count').evaluate(element => { element.firstChild.data = '${count}'; })`);
    await changed;
  }
});
