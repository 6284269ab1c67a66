// A results folder of real Playwright Test, in `footlight explain`, in `footlight trace` and over MCP.
import assert from 'node:assert/strict';
import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import type * as Wire from '../../clients/typescript/src/generated';
import { Mcp } from '../agents/mcp-client';
import { lineOf } from '../run/project';
import { makeFolder, refusal } from '../server/harness';
import { eventually } from '../support/deadline';
import { explain, explainAsJson, postTrace, serveTrace, TimelineConsole } from './harness';
import { PASSWORD, recordResults, SPEC, SPEC_PATH } from './project';

// As with a download from CI, the project is in another folder than the one that the traces name.
const project = await makeFolder({ after }, { [SPEC_PATH]: SPEC });
const results = join(project, 'test-results');
await cp(await recordResults({ after }), results, { recursive: true });
const report = await explainAsJson('test-results', project);
const { url, session } = await serveTrace({ after }, 'test-results', project);

const placeOf = (text: string) => `${SPEC_PATH}:${lineOf(SPEC, text)}`;

async function zipOf(words: string): Promise<string> {
  const folder = (await readdir(results)).find(name => name.endsWith(words.replaceAll(' ', '-')));
  return join(results, String(folder), 'trace.zip');
}

function failureOf(title: string) {
  const failure = report.failures.find(({ test }) => test.endsWith(title));
  assert.ok(failure, `no ${title} in ${JSON.stringify(report)}`);
  return failure;
}

describe('footlight explain', () => {
  test('has one failure for each attempt that failed', () => {
    const titles = report.failures.map(({ test }) => test.replace(/.* › /, ''));
    assert.deepEqual(
      titles.sort(),
      [...SPEC.matchAll(/test\('(.*?)'/g)]
        .map(match => match[1])
        .slice(1)
        .sort(),
    );
    assert.deepEqual(report.notices, []);
  });

  test('puts a failed assertion down to the request that failed', () => {
    const { place, message, explanation } = failureOf('a server error');
    assert.equal(place, placeOf(`getByText('Saved')`));
    assert.match(message, /toBeVisible/);
    assert.match(explanation.reasons[0] ?? '', /POST \/api\/save answered 500.*duplicate key/);
  });

  test('mends a locator, also that of a call which the test timeout ended', () => {
    const cases = { 'a typo': ['Svae', 'Save'], 'a test timeout': ['Laod', 'Load'] } as const;
    for (const [title, [wrong, right]] of Object.entries(cases)) {
      const { place, explanation } = failureOf(title);
      assert.equal(place, placeOf(wrong));
      assert.equal(explanation.suggestions[0]?.code, `page.getByRole('button', { name: '${right}' })`);
    }
    assert.match(failureOf('a test timeout').message, /Test timeout/);
  });

  test('says that an element was there and has gone', () => {
    const { reasons } = failureOf('a banner that has gone').explanation;
    assert.match(reasons[0] ?? '', /was there, and has gone.*Dismiss/);
  });

  const DIFFERENCES = {
    'by a response': /POST \/api\/save answered 503 here, and answered 200 there/,
    'by an order': /GET \/api\/prices ended before GET \/api\/stock here/,
    'by an element': /"Spring sale" is on the page here, and not there/,
  };
  for (const [title, pattern] of Object.entries(DIFFERENCES)) {
    test(`names where a test that is flaky ${title} differs from its retry`, () => {
      assert.match(failureOf(title).difference ?? '', pattern);
    });
  }

  test('prints a zip in words, with no password', async () => {
    const { status, stdout, stderr } = await explain([await zipOf('a server error')], project);
    assert.equal(status, 0);
    assert.match(stdout, /^✗ .*a server error\n.* {2}at tests\/editor\.spec\.js:\d+\n.*Why: POST \/api\/save/s);
    assert.ok(!(stdout + stderr + JSON.stringify(report)).includes(PASSWORD));
  });

  test('ends with 0 when nothing has failed, and with 2 when it cannot read', async () => {
    const passed = await explain([await zipOf('a passing test')]);
    assert.deepEqual([passed.status, passed.stdout], [0, 'No test in these traces has failed.\n']);
    for (const path of ['missing.zip', 'tests']) {
      const { status, stderr } = await explain([path], project);
      assert.equal(status, 2);
      assert.match(stderr, new RegExp(path));
    }
  });
});

describe('footlight trace', () => {
  test('lists the tests with the failures first, and opens on a failing call', async () => {
    const { trace, actions } = await session.timeline();
    assert.deepEqual(
      trace?.tests.map(({ hasFailed }) => hasFailed),
      [...Array(7).fill(true), ...Array(4).fill(false)],
    );
    assert.equal(actions.find(({ id }) => id === trace.failure?.action)?.status, 'error');
    assert.ok(trace.failure?.error.details?.explanation?.reasons.length);
    assert.equal(await session.value('page.title()'), 'Editor');
  });

  test('has the steps and calls, with their places and pictures, and no password', async () => {
    await session.choose('a server error');
    const [step, fill] = [await session.action('Fill in the form'), await session.action(`getByLabel('Name')`)];
    assert.deepEqual([step.isStep, fill.isStep, fill.depth - step.depth], [true, false, 1]);
    assert.equal(fill.title, `page.getByLabel('Name').fill('Ada')`);
    assert.equal((await session.action(`name: 'Save'`)).place?.startsWith(`${SPEC_PATH}:`), true);
    const picture = await fetch(`${url}/pictures/${fill.picture}`);
    assert.equal(picture.headers.get('content-type'), 'image/jpeg');
    assert.ok(!JSON.stringify(await session.timeline()).includes(PASSWORD));
  });

  test('reads and asserts on either side of a call, and refuses to act', async () => {
    await session.choose('a server error');
    await session.show(`getByLabel('Name')`, 'before');
    assert.equal(await session.value(`page.getByLabel('Name').inputValue()`), '');
    await session.show(`getByLabel('Name')`, 'after');
    await session.run(`await expect(page.getByLabel('Name')).toHaveValue('Ada')`);
    await refusal(session.run(`await expect(page.getByText('Ready')).toBeVisible()`), 'ASSERTION_FAILED');
    for (const code of [`page.getByText('Save').click()`, `page.getByLabel('Name').fill('x')`, 'page.reload()']) {
      assert.match((await refusal(session.run(code), 'NOT_ALLOWED')).message, /snapshot/);
    }
  });

  test('has the picker, match counts, the tree and completion on a snapshot', async () => {
    await session.choose('a server error');
    const { count, boxes } = await session.ask<Wire.Preview>('previewLocator', { code: `getByText('Save')` });
    assert.equal(count, 1);
    const [{ x, y } = { x: 0, y: 0 }] = boxes;
    const picked = await session.ask<Wire.Picked>('suggestLocators', { x: x + 5, y: y + 5 });
    assert.equal(picked.candidates[0]?.code, `page.getByRole('button', { name: 'Save' })`);
    const { nodes } = await session.ask<Wire.Tree>('getAccessibilityTree');
    assert.ok(nodes.some(({ role, name }) => role === 'heading' && name === 'Customer'));
    assert.ok(!JSON.stringify(nodes).includes(PASSWORD));
    const { options } = await session.ask<Wire.Completions>('complete', { code: `getByRole('button', { name: 'Di` });
    assert.ok(options.some(({ label }) => label.includes('Dismiss')));
  });

  test('has the requests and messages up to the moment', async t => {
    await session.choose('a server error');
    const listed = async <Entry>(method: string): Promise<Entry[]> => {
      const watcher = await TimelineConsole.connect(t, url);
      await watcher.call('watch', { pictures: false });
      const event = await eventually(method, () => watcher.events.find(event => event.method === method));
      return event.params.entries as Entry[];
    };
    const saves = async () => (await listed<Wire.PageRequest>('pageRequests')).filter(it => it.method === 'POST');
    const [save] = await saves();
    assert.equal(save?.status, 500);
    const { payload, body } = await session.ask<Wire.RequestDetails>('getRequest', { request: save.id });
    assert.deepEqual([payload, body], [{ json: { name: 'Ada' } }, { json: { error: 'duplicate key' } }]);
    assert.ok((await listed<Wire.PageMessage>('pageMessages')).some(({ text }) => text === 'Could not save'));

    await session.show(`name: 'Save'`, 'before');
    assert.deepEqual(await saves(), []);
  });

  test("gives a locator's matches after each call", async () => {
    await session.choose('a banner that has gone');
    const { counts } = await session.ask<Wire.LocatorHistory>('getLocatorHistory', { code: `getByText('Welcome')` });
    const countAfter = async (title: string) => {
      const { id } = await session.action(title);
      return counts.find(({ action }) => action === id)?.count;
    };
    assert.deepEqual([await countAfter('goto'), await countAfter('fill'), await countAfter('Dismiss')], [1, 1, 0]);
  });

  test('says where a flaky attempt differs', async () => {
    await session.choose('by a response');
    assert.match((await session.timeline()).trace?.difference ?? '', /answered 503/);
  });

  test("saves a fix into this project's copy of the source", async () => {
    await session.choose('a typo');
    const locator = `getByRole('button', { name: 'Save' })`;
    const { place, before, after, problem } = await session.ask<Wire.SourceEdit>('previewFix', { locator });
    assert.deepEqual([place, after, problem], [placeOf('Svae'), before.replace('Svae', 'Save'), null]);
    assert.equal(await readFile(join(project, SPEC_PATH), 'utf8'), SPEC);
    await session.call('saveFix', { locator });
    assert.equal(await readFile(join(project, SPEC_PATH), 'utf8'), SPEC.replace('Svae', 'Save'));
  });

  test('opens a zip that is dropped on it in a session of its own', async t => {
    const dropped = await TimelineConsole.upload(t, url, await zipOf('a banner that has gone'));
    assert.equal((await dropped.timeline()).trace?.tests.length, 1);
    assert.equal(await dropped.value(`page.getByLabel('Name').inputValue()`), 'Ada');
    assert.equal((await session.timeline()).trace?.tests.length, 11);

    const refused = await postTrace(url, 'notes.zip', Buffer.from('notes'));
    assert.deepEqual([refused.status, await refused.text()], [400, 'notes.zip: it is not a zip file.']);
  });
});

test('an agent gets the explanation from explain_trace', async t => {
  const { mcp } = await Mcp.onStdio(t, project, ['--headless', '--data-dir', await makeFolder(t)]);
  const { text } = await mcp.use('explain_trace', { path: await zipOf('a server error') });
  assert.match(text, /Why: POST \/api\/save answered 500/);
  assert.match(await mcp.refused('explain_trace', { path: SPEC_PATH }), /not a zip/);
  assert.match(await mcp.refused('explain_trace', { path: await makeFolder(t) }), /outside/);
});
