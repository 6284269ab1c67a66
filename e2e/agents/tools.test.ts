// What an agent can do and see through MCP, judged by the page, and by its code under real Playwright.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { chromium, expect } from '@playwright/test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { launchOptions } from '../support/playwright';
import { Mcp } from './mcp-client';
import { TOOL_PAGES } from './tool-pages';

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

const site = await startSite({ after }, TOOL_PAGES);
const cwd = await makeFolder({ after }, { 'a.txt': 'A', 'files/b.txt': 'BB', '.env': 'KEY=1', 'box/.npmrc': '' });
process.chdir(cwd);
const flags = ['--allow-origin', 'example.test'];
const { server, client } = await startServer({ after }, [`${site.origin}/table`, ...flags], { cwd });
const browser = await chromium.launch(launchOptions());
after(() => browser.close());

/** An agent in a new session, which has no base URL: the start URL stands in for one. */
async function agentOn(t, path: string) {
  const sessionId = await client.createSession();
  const mcp = await Mcp.overHttp(t, `${server.url}/mcp?session=${sessionId}`);
  t.after(() => client.closeSession(sessionId));
  const lines: string[] = [];
  const use = async (tool: string, input = {}) => {
    const { text, code } = await mcp.use(`browser_${tool}`, input);
    lines.push(code);
    return text;
  };
  const outline = await use('navigate', { url: path });
  return {
    mcp,
    use,
    outline,
    lines,
    run: async (code: string) => (await client.execute(sessionId, code)).value,
    refused: (tool: string, input = {}) => mcp.refused(`browser_${tool}`, input),
    /** The page has noted just this, and so it does when Playwright runs the answers' code. */
    async hasDone(notes: string) {
      assert.equal(await this.run(`page.locator('#out').textContent()`), notes);
      const page = await browser.newPage();
      t.after(() => page.close());
      await new AsyncFunction('page', 'expect', lines.join('\n'))(page, expect);
      await expect(page.locator('#out'), lines.join('\n')).toHaveText(notes);
    },
  };
}

function refOf(text: string, line: RegExp): string {
  const ref = /\[(e\d+)\]/.exec(text.split('\n').find(each => line.test(each)) ?? '')?.[1];
  assert.ok(ref, `${line} has no reference in:\n${text}`);
  return ref;
}

test('it drags, clicks and hovers, by element and by position, with modifiers', async t => {
  const agent = await agentOn(t, '/pointer');
  const { outline, use } = agent;
  assert.match(outline, /canvas "Pad" \[e\d+\] clickable at 300,0 size 200x100/);
  assert.match(outline, /shape \[e\d+\] circle color "red" at \d+,\d+ size 40x40/);
  const [apple, pad] = [refOf(outline, /"Apple".*draggable/), refOf(outline, /canvas/)];
  await use('drag', { ref: apple, to: { ref: refOf(outline, /"Basket".*takes drops/) } });
  await use('drag', { ref: apple, to: { x: 50, y: 55 } });
  await use('drag', { from: { x: 50, y: 20 }, to: { text: 'Basket' } });
  await use('drag', { ref: refOf(outline, /"Knob".*draggable/), via: [{ x: 200, y: 400 }], to: { x: 250, y: 300 } });
  await use('click', { text: 'Pick', modifiers: ['Shift'] });
  await use('click', { ref: pad, x: 20, y: 30 });
  await use('click', { x: 310, y: 40, modifiers: ['Alt'] });
  await use('hover', { ref: pad, x: 5, y: 6, modifiers: ['Control'] });
  await use('hover', { x: 307, y: 8, modifiers: ['Control'] });
  await use('click', { ref: refOf(outline, /rect color "blue"/) });
  await use('click', { text: 'Pick', x: 0, y: 0, modifiers: [] });

  assert.match(await agent.refused('click', { ref: pad, x: 250, y: 5 }), /outside the "Pad" canvas, which is 200x100/);
  assert.match(await agent.refused('click', { x: 5000, y: 5 }), /outside the viewport/);
  assert.match(await agent.refused('click', { x: 5 }), /both x and y/);
  for (const [tool, input] of [
    ['click', { x: 620, y: 20 }],
    ['click', { x: 720, y: 10 }],
    ['click', { text: 'Permanently', x: 5, y: 5 }],
    ['drag', { from: { x: 620, y: 20 }, to: { x: 622, y: 20 } }],
    ['drag', { ref: apple, to: { text: 'Trash' } }],
  ] as const) {
    assert.match(await agent.refused(tool, input), /^NOT_ALLOWED.*--allow-destructive/);
  }
  await agent.hasDone(
    `${'Apple in basket;'.repeat(3)}knob 250,300,400;shift;pad 20,30,false;pad 10,40,true;over 5,6;over 7,8;square;plain;`,
  );
});

test('it selects all of a text, or some words of a paragraph or a field', async t => {
  const agent = await agentOn(t, '/select-text');
  const selections = [{ words: 'quick brown fox' }, { selector: '#prose' }, { label: 'Title', words: 'writes' }];
  for (const input of selections) {
    await agent.use('select_text', input);
    await agent.use('click', { text: 'Quote' });
  }
  assert.match(await agent.refused('select_text', { selector: '#prose', words: 'quick' }), /more than once/);
  assert.match(await agent.refused('select_text', { label: 'Title', words: 'reads' }), /does not have those words/);
  await agent.hasDone('quick brown fox;The quick brown fox, and the quick dog.;writes;');
});

test('it fills a form, by the roles and names that are listed, and chooses no option by chance', async t => {
  const agent = await agentOn(t, '/form');
  assert.match(agent.outline, /checkbox "Newsletter"[^]*textbox "Nickname"/);
  const fields = [
    { label: 'Name', value: 'Ada' },
    { label: 'Age', value: 36 },
    { label: 'Born', value: '1815-12-10' },
    { label: 'Toppings', value: ['Ham'] },
    { role: 'checkbox', name: 'Newsletter', value: true },
    { role: 'textbox', name: 'Nickname', value: 'Countess' },
  ];
  await agent.use('fill_form', { fields });
  await agent.use('select', { label: 'Toppings', option: ['ham', 'Egg'] });
  assert.match(
    await agent.refused('select', { label: 'Town', option: 'Portland' }),
    /^STRICT_MODE_VIOLATION.*"or" \(in "Oregon"\), "me" \(in "Maine"\)/,
  );
  assert.match(await agent.refused('select', { label: 'Town', option: ['Salem', 'me'] }), /takes just one/);
  assert.match(
    await agent.refused('fill_form', { fields: [fields[0], { label: 'Newsletter', value: 'maybe' }] }),
    /Field 2 of 2 failed, and those before it are filled\. Give true or false/,
  );
  await agent.use('select', { label: 'Town', option: 'me' });
  assert.match(await agent.refused('resize', { width: 0, height: 600 }), /from 100 to 4096/);
  await agent.use('resize', { width: 800, height: 600 });
  await agent.use('click', { text: 'Show' });
  await agent.hasDone('who=Ada&age=36&born=1815-12-10&town=me&tops=Ham&tops=Egg&news=on&nick=Countess 800;');
});

test("it uploads the project's files, but no hidden one", async t => {
  const agent = await agentOn(t, '/upload');
  await agent.use('upload', { label: 'Photo', paths: ['a.txt', 'files/b.txt'] });
  await agent.use('upload', { text: 'Attach', paths: ['a.txt'] });
  assert.match(await agent.use('click', { text: 'Attach' }), /A file chooser has opened/);
  await agent.use('upload', { paths: ['files/b.txt'] });
  await agent.use('upload', { selector: '#hidden', paths: ['a.txt'] });
  for (const [input, reason] of [
    [{ paths: ['a.txt'] }, /No file chooser is open/],
    [{ text: 'Idle', paths: ['a.txt'] }, /opened no file chooser/],
    [{ label: 'Photo', paths: ['none.txt'] }, /none\.txt/],
    [{ label: 'Photo', paths: ['../a.txt'] }, /^NOT_ALLOWED.*outside/],
    [{ label: 'Photo', paths: ['.env'] }, /^NOT_ALLOWED.*hidden/],
    [{ label: 'Photo', paths: ['box'] }, /^NOT_ALLOWED.*hidden/],
  ] as const) {
    assert.match(await agent.refused('upload', input), reason);
  }
  await agent.hasDone('a.txt1,b.txt2;a.txt1;b.txt2;a.txt1;');
});

test('text lands, key by key if need be, or the call fails', async t => {
  const agent = await agentOn(t, '/typing');
  const texts = { Amount: '4300', Find: 'hats', 'Digit 1': '2718', Tags: 'red', Source: 'run()', Redrawn: 'hello' };
  for (const [label, text] of Object.entries(texts)) {
    await agent.use('type', { label, text });
  }
  await agent.use('click', { text: 'Save' });
  for (const [label, text, reason] of [
    ['Stubborn', 'yes', /did not land: the "Stubborn" field has "no"/],
    ['Short', 'Lovelace', /has "Lov"/],
    ['Late', 'soon', /has ""/],
    ['Amount', '12', /has "4300\.12"/],
    ['Pin', 'hunter-2', /has something else/],
  ] as const) {
    assert.match(await agent.refused('type', { label, text }), reason);
  }
  assert.doesNotMatch(agent.mcp.heard.join(), /hun/);
  await agent.hasDone('run(),4300,hats,2718,red,hello;');
});

test('scrolling skips no row of a virtual list, whether the page, the list or a row is named', async t => {
  const agent = await agentOn(t, '/virtual-list');
  const list = refOf(agent.outline, /scrolls down/);
  const seen = new Set<number>();
  let text = agent.outline;
  for (let turn = 0; turn < 6; turn++) {
    for (const [, row] of text.matchAll(/"ORD-(\d+)"/g)) seen.add(Number(row));
    const targets = [{}, { ref: list }, { text: `ORD-${Math.max(...seen) - 3}` }];
    text = await agent.use('scroll', { direction: 'down', ...targets[turn % 3] });
  }
  assert.deepEqual(
    [...seen].sort((a, b) => a - b),
    Array.from({ length: 51 }, (_, row) => row),
  );
});

test('each target of a row has a reference, as has what is in a frame made by script', async t => {
  const agent = await agentOn(t, '/targets');
  for (const line of [/"Reply" \[/, /"Forward"/, /"Invoice"/, /hint "star"/, /icon "pin"/, /"Receipt"/, /"Inner"/]) {
    await agent.use('click', { ref: refOf(agent.outline, line) });
  }
  await agent.use('click', { role: 'clickable', name: 'Plain' });
  await agent.use('assert', { that: 'visible', role: 'clickable', name: 'Plain' });
  assert.match(
    await agent.refused('assert', { that: 'count', role: 'clickable', expected: '0' }),
    /by text or selector/,
  );
  const [hidden, other] = await Promise.all([
    agent.refused('assert', { that: 'hidden', role: 'clickable', name: 'Plain' }),
    (await agentOn(t, '/targets')).refused('click', { role: 'button', testId: 'outer' }),
  ]);
  assert.match(hidden, /^ASSERTION_FAILED/);
  assert.match(other, /^ELEMENT_NOT_FOUND/);
  await agent.hasDone('reply;forward;mail;star;pin;receipt;inner;plain;');
});

test('an answer tells once of what broke out of sight, and the console and network tools tell more', async t => {
  const { use, refused } = await agentOn(t, '/broken');
  const stored = await use('click', { text: 'Store' });
  const id = Number(/Request (\d+) failed: POST \/api\/save answered 500: "The disk is full"/.exec(stored)?.[1]);
  assert.ok(id, stored);
  assert.doesNotMatch(stored, /changed nothing|Failed to load/);
  const logged = await use('click', { text: 'Log' });
  assert.match(logged, /New console error: "No total"/);
  assert.doesNotMatch(logged, /disk is full|Careful/);
  assert.match(await use('click', { text: 'Throw' }), /New page error: ".*Boom"/);
  assert.match(await use('click', { text: 'Export' }), /A download has started: "report\.csv"/);
  assert.match(await use('click', { text: 'Fetch' }), /waitForEvent\('download'\)[^]*has started: "late\.txt"/);
  assert.match(await use('click', { text: 'Hang' }), /has no answer yet: GET \/api\/slow/);

  assert.match(await use('console'), /info "Checking"[^]*warning "Careful"[^]*error "No total"[^]*Boom/);
  assert.doesNotMatch(await use('console', { level: 'error' }), /Checking|Careful/);
  assert.match(await use('network'), new RegExp(`${id}: POST /api/save 500[^]*GET /api/slow under way`));
  const details = await use('network', { id });
  assert.match(details, /authorization: [^]*Request body: {"name":"Ada"}[^]*Response body: .*disk is full/i);
  assert.doesNotMatch(details, /9f8e7d/);
  const html = await use('network', { id: Number(/(\d+): GET \/broken/.exec(await use('network'))[1]) });
  assert.ok(html.includes('Store Log') && !html.includes('Prefilled'), html);
  assert.match(await refused('network', { id: 1 }), /no request 1/);
  assert.match(await use('click', { text: 'Lost' }), /The document's status is 404/);
});

test('what a tab did on an origin that the agent may not read is not told', async t => {
  const { use, run, mcp } = await agentOn(t, '/broken');
  await run(`await Promise.all([page.waitForResponse(/private/), page.getByText('Away').click()])`);
  for (const tool of ['console', 'network']) assert.match(await mcp.refused(`browser_${tool}`), /^NOT_ALLOWED/);
  await use('navigate', { url: `${site.origin}/table` });
  await use('console');
  assert.match(await use('network'), /GET \/table 200/);
  assert.doesNotMatch(mcp.heard.join(), /private/i);
});

test('an answer waits for a debounce, and has only the change', async t => {
  const { use, outline, run } = await agentOn(t, '/search');
  const typed = await use('type', { label: 'Search', text: 'tea' });
  assert.match(typed, /\+ textbox "Search" \[e\d+\] value "tea"\n\+ button "Hit for tea" \[e\d+\]/);
  assert.ok(typed.length < outline.length / 3 && !typed.includes('Topic'), typed);
  await use('click', { ref: refOf(typed, /Hit for/) });
  assert.match(await use('click', { text: 'Soon' }), /\+ text "later;"/);
  assert.match(await use('click', { text: 'Idle' }), /changed nothing/);
  assert.match(await use('state'), /Topic 39/);
  await run(`await page.getByText('Compare').click(); await expect(page.locator('#out')).toHaveText('later;true;')`);
});

test("a site's next page repeats neither its menu nor the errors of every page", async t => {
  const { use, outline } = await agentOn(t, '/site');
  assert.match(outline, /GET \/api\/save answered 500[^]*no answer yet[^]*Part 6/);
  const next = await use('click', { role: 'link', name: 'Part 2' });
  assert.match(
    next,
    /an earlier page had too: 1\.[^]*navigation \[e\d+\] with the same 6 lines and references as before\n- heading "\?2"/,
  );
  assert.doesNotMatch(next, /Part 6|api/);
  assert.match(await use('state', { ref: refOf(next, /navigation/) }), /link "Part 6" \[e/);
  for (const part of [6, 3]) {
    const answer = await use('click', { ref: refOf(outline, new RegExp(`Part ${part}`)) });
    assert.match(answer, new RegExp(`heading "\\?${part}"`));
  }
});

test('a change below the fold of a long page is told', async t => {
  const { use } = await agentOn(t, '/long');
  assert.match(await use('click', { text: 'Book' }), /\+ .*Row 60 is taken/);
});

test('a client that has not had the outline gets all of it', async t => {
  const first = await Mcp.overHttp(t, `${server.url}/mcp`);
  await first.use('browser_navigate', { url: '/search' });
  const second = await Mcp.overHttp(t, `${server.url}/mcp`);
  assert.match((await second.use('browser_click', { text: 'Idle' })).text, /Topic 39/);
});

test('a screenshot is never larger than hosts accept', async t => {
  const { mcp } = await agentOn(t, '/tall');
  const { text, image } = await mcp.use('browser_screenshot', { role: 'main' });
  const frame = image.indexOf(Buffer.from('ffc0', 'hex'));
  assert.equal(image.readUInt16BE(frame + 5), 2000);
  assert.match(text, /x20000, so the screenshot has only its first 2000 px/);
});

test('it counts, without a header row', async t => {
  const agent = await agentOn(t, '/table');
  const ref = refOf(agent.outline, /- table/);
  await agent.use('assert', { that: 'count', ref, role: 'row', expected: '8' });
  await agent.use('assert', { that: 'count', role: 'button', name: 'Edit', expected: '8' });
  assert.match(await agent.refused('assert', { that: 'count', ref, role: 'row', expected: '9' }), /It has 8/);
  await agent.hasDone('');
});

test('a long call sends progress', async t => {
  const { mcp } = await agentOn(t, '/table');
  const heard: number[] = [];
  const call = { name: 'run_snippet', arguments: { code: 'await page.waitForTimeout(2500)' } };
  await mcp.client.callTool(call, undefined, { onprogress: ({ progress }) => heard.push(progress) });
  assert.ok(heard.length && heard.every((progress, at) => progress > (heard[at - 1] ?? 0)), String(heard));
});

for (const [path, goal, notes] of [
  [
    '/pointer',
    'drag Apple to Basket, shift-click Pick, click the canvas at 20, 30, click at 310, 40 with Alt, drag Knob to 250, 300',
    'Apple in basket;shift;pad 20,30,false;pad 10,40,true;knob 250,300,300;',
  ],
  [
    '/select-text',
    'highlight "brown fox", click Quote, select the text of Title, click Quote',
    'brown fox;Zoë 😀 writes tests;',
  ],
  [
    '/form',
    'select Ham and Egg from Toppings, click Show, select Salt and pepper from Toppings, resize the window to 700x500, click Show',
    'who=&age=&born=&town=or&tops=Ham&tops=Egg&nick= 1280;who=&age=&born=&town=or&tops=Salt+and+pepper&nick= 700;',
  ],
  ['/upload', 'upload a.txt and files/b.txt to Photo, click Attach, upload a.txt', 'a.txt1,b.txt2;a.txt1;'],
  [
    '/table',
    'check that the table has 8 rows, check that the list has two items, check that there are 8 Edit buttons',
    '',
  ],
]) {
  test(`the built-in planner can ${goal}`, async t => {
    const sessionId = await client.createSession();
    t.after(() => client.closeSession(sessionId));
    const { status, summary } = await client.call('runGoal', {
      sessionId,
      goal: `go to ${site.origin}${path}, ${goal}`,
    });
    assert.equal(status, 'done', summary);
    assert.equal((await client.execute(sessionId, `page.locator('#out').textContent()`)).value, notes);
  });
}

test('the built-in planner logs in, keeps the password a secret, and fails if the form stays', async t => {
  const logIn = async (password: string) => {
    const sessionId = await client.createSession();
    t.after(() => client.closeSession(sessionId));
    const goal = `go to ${site.origin}/home, log in as ada with ${password}, check that the page says Hello, ada`;
    return client.call('runGoal', { sessionId, goal });
  };
  const result = await logIn('hunter-2');
  assert.equal(result.status, 'done', result.summary);
  assert.doesNotMatch(JSON.stringify(result), /hunter/);
  const wrong = await logIn('guess-1');
  assert.match(`${wrong.status} ${wrong.summary}`, /^failed Could not log in as ada/);
});
