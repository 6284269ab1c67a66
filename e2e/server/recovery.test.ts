// Whatever an entry does, it gets an answer and the next entry works.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually } from '../support/deadline';
import { processTree } from '../support/process';
import { Console, refusal, startServer, startSite } from './harness';

const RAN_OUT = ['TIMEOUT', 'LIMIT_EXCEEDED'];
const TOO_DEEP = ['SYNTAX_ERROR', 'LIMIT_EXCEEDED'];

const site = await startSite(
  { after },
  { '/': '<title>Home</title><button>Go</button>', '/drop': { body: '', drop: true } },
);
const { server, client } = await startServer({ after }, [site.origin]);

async function assertWorks(session: Console) {
  const code = `await page.goto('${site.origin}'); await getByRole('button').click(); page.title()`;
  assert.equal(await session.value(code), 'Home');
}

const failures: [name: string, code: string, codes: string[]][] = [
  ['an endless loop', 'while (true) {}', RAN_OUT],
  ['an endless loop after an await', 'await page.title(); while (true) {}', RAN_OUT],
  ['an endless loop that catches errors', 'for (;;) try { for (;;) {} } catch {}', RAN_OUT],
  ['an endless chain of promises', 'for (;;) await null', RAN_OUT],
  ['a catastrophic regular expression', `/(a+)+$/.test('a'.repeat(60) + '!')`, RAN_OUT],
  ['a promise that never settles', 'await new Promise(() => {})', RAN_OUT],
  ['endless recursion', 'const down = () => 1 + down(); down()', ['SCRIPT_ERROR', 'LIMIT_EXCEEDED']],
  ['an endless loop in the page', 'page.evaluate(() => { for (;;) {} })', RAN_OUT],
  ['deeply nested brackets', `${'['.repeat(200_000)}${']'.repeat(200_000)}`, TOO_DEEP],
  ['deeply nested operators', `${'!'.repeat(400_000)}1`, TOO_DEEP],
  ['deeply nested arrow functions', `${'a=>'.repeat(200_000)}1`, TOO_DEEP],
  ['a failed navigation', `page.goto('${site.origin}/drop')`, ['NAVIGATION_FAILED']],
];

for (const [name, code, codes] of failures) {
  test(`${name} fails, and the next entry works`, async t => {
    const session = await Console.open(t, client, site.origin);
    // Only an entry that is meant to run out gets a short time.
    await refusal(session.run(code, codes === RAN_OUT ? 400 : 30_000), ...codes);
    await assertWorks(session);
  });
}

test('variables outlive an endless loop', async t => {
  const session = await Console.open(t, client);
  await session.run('const kept = 7');
  await refusal(session.run('while (true) {}', 200), ...RAN_OUT);
  assert.equal(await session.value('kept'), 7);
});

test('a value that JSON cannot hold still gets an answer', async t => {
  const session = await Console.open(t, client);
  const cyclic = 'const ring = {}; ring.self = ring; ring';
  const deep = 'let nest = []; for (let i = 0; i < 500; i++) nest = [nest]; nest';
  for (const code of [cyclic, deep, `'😀'.slice(0, 1)`, `page.evaluate(() => '😀'.slice(0, 1))`, '10n ** 30n']) {
    assert.equal((await session.run(code)).kind, 'extraction', code);
  }
});

test('a closed tab gets a clear error, and the next entry works', async t => {
  const session = await Console.open(t, client, site.origin);
  const error = await refusal(session.run('const tab = page; await tab.close(); await tab.title()'), 'SCRIPT_ERROR');
  assert.match(error.message, /has been closed/);
  await assertWorks(session);
});

test('a slow script of the page outlives a timeout, and an endless one is ended', async t => {
  const session = await Console.open(t, client, site.origin);
  const timeOutDuring = async (script: string) => {
    await session.run(`page.setContent('<button onclick="console.log(0); ${script}">Go</button>')`);
    const busy = `await Promise.all([page.waitForEvent('console'), void getByRole('button').click({ timeout: 0 })])`;
    await refusal(session.run(`${busy}; await locator('nothing').waitFor({ timeout: 50 })`), 'TIMEOUT');
    return (await session.run('page.title()', 20_000)).value;
  };
  assert.equal(await timeOutDuring('for (const end = Date.now() + 1000; Date.now() < end; ); document.title = 1'), '1');
  assert.equal(await timeOutDuring('document.title = 2; for (;;);'), '2');
});

/** Starts `code`, and resolves once the entry is under way. */
async function begin(session: Console, code: string) {
  const marker = `/begun?${session.sessionId}`;
  const cancelled = refusal(
    session.run(`await page.request.get('${site.origin}${marker}'); ${code}`, 50_000),
    'CANCELLED',
  );
  await eventually('start of the entry', () => site.requests.includes(marker));
  return { cancelled };
}

const endless = {
  'a waiting action': `await locator('a').click()`,
  'a loop': 'for (;;) {}',
  'a loop that swallows failures': `for (;;) await locator('a').click().catch(() => {})`,
  'a loop in the page': 'await page.evaluate(() => { for (;;) {} })',
};

for (const [name, code] of Object.entries(endless)) {
  test(`cancel ends ${name}`, async t => {
    const session = await Console.open(t, client, site.origin);
    const { cancelled } = await begin(session, code);
    assert.deepEqual(await session.call('cancel'), {});
    await cancelled;
    await assertWorks(session);
  });
}

test('a cancelled entry does not resume when what it waited for arrives', async t => {
  const session = await Console.open(t, client, site.origin);
  await session.run('const trail = []');
  const { cancelled } = await begin(session, `await locator('a').click().catch(() => {}); trail.push('resumed')`);
  await session.call('cancel');
  await cancelled;
  await session.run(`page.setContent('<a onclick="document.title = 1">Here</a>')`);
  assert.deepEqual(await session.value('await page.waitForTimeout(500); [trail, await page.title()]'), [[], '']);
});

test('cancel with nothing running does not touch the next entry', async t => {
  const session = await Console.open(t, client);
  assert.deepEqual(await session.call('cancel'), {});
  await assertWorks(session);
});

test('when the browser dies, a waiting entry is told so, and the next one has its variables', async t => {
  const session = new Console(client);
  await session.run('const kept = 7');
  const waiting = refusal(
    session.run(`await page.request.get('/dying'); await locator('a').click()`, 50_000),
    'BROWSER_DISCONNECTED',
  );
  await eventually('start of the entry', () => site.requests.includes('/dying'));
  const browser = processTree(server.pid).find(each => each.command.includes('--remote-debugging'));
  assert.ok(browser);
  process.kill(browser.pid, 'SIGKILL');
  await waiting;
  await assertWorks(session);
  assert.equal(await session.value('kept'), 7);
  await assertWorks(await Console.open(t, client));
});
