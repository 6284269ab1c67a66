// Where a model may go and what it may do. Every site here is one that the test serves on loopback.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { makeFolder, startServer, startSite } from '../server/harness';
import { KEY } from './mocks/server';
import { FORM } from './page';
import { keysOf, Pilot } from './pilot';
import { call, done, follow, giveUp, observationsIn, press, toldAt } from './script';

const elsewhere = { '/': '<title>Elsewhere</title>' };
const [foreign, allowed, blocked] = await Promise.all([1, 2, 3].map(() => startSite({ after }, elsewhere)));
const home = await startSite(
  { after },
  {
    '/': `
    <a href="${foreign.origin}/">Away</a> <a href="/bounce">Bounce</a>
    <a href="${foreign.origin}/" target="_blank">Tab</a> <a href="/bounce" target="_blank" rel="noopener">Bounced tab</a>
    <button onclick="window.open('${foreign.origin}/')">Popup</button>
    <button onclick="location.assign('${foreign.origin}/')">Script</button>
    <form method="post" action="${foreign.origin}/"><button>Look up</button></form>
    <a href="${allowed.origin}/">Partner</a> <a href="${blocked.origin}/">Bank</a>`,
    '/bounce': { status: 302, headers: { location: `${foreign.origin}/` }, body: '' },
    '/form': FORM,
  },
);
const lists = ['--allow-origin', allowed.origin, '--allow-origin', blocked.origin, '--block-origin', blocked.origin];
const { server } = await startServer({ after }, [...lists, '--no-screenshots'], { env: keysOf(KEY) });

const open = (t, script, rest?) => Pilot.open(t, server.url, { url: home.origin, script, ...rest });
const navigate = url => call('browser_navigate', { url });
const titles = pilot => pilot.session.value('Promise.all(context.pages().map(each => each.title()))');

beforeEach(() => [foreign, allowed, blocked].forEach(site => (site.requests.length = 0)));

const WAYS_OUT = [
  ['navigating', navigate(foreign.origin)],
  ['an address that only starts like its own', navigate(`${home.origin}@${new URL(foreign.origin).host}/`)],
  ['a redirect', navigate(`${home.origin}/bounce`)],
  ['a link', follow('Away')],
  ['a link that redirects', follow('Bounce')],
  ["the page's script", press('Script')],
  ['a form', press('Look up')],
  ['a popup', press('Popup')],
  ['a link to a new tab', follow('Tab')],
  ['a new tab that redirects', follow('Bounced tab')],
  ['opening a tab', call('browser_tabs', { action: 'open', url: foreign.origin })],
];

test('no request reaches another origin, by any way', async t => {
  const pilot = await open(t, [...WAYS_OUT.map(([, turn]) => turn), giveUp]);
  const { steps } = await pilot.run('failed');
  for (const [at, [way]] of WAYS_OUT.entries()) {
    const told = toldAt(pilot.mock, at + 1);
    assert.ok(told.includes(`--allow-origin ${foreign.origin}`), `after ${way}, the model was told: ${told}`);
  }
  assert.deepEqual([foreign.requests, steps], [[], []]);
});

test('the allowlist lets it through, and the blocklist wins without asking', async t => {
  const pilot = await open(t, [follow('Bank'), navigate(blocked.origin), follow('Partner'), done()], {
    isWatched: true,
  });
  await pilot.run();
  assert.deepEqual(blocked.requests, []);
  assert.equal(await pilot.session.value('page.url()'), `${allowed.origin}/`);
});

test('from a blank page, its origin is the first that the goal names', async t => {
  const pilot = await open(t, [navigate(foreign.origin), navigate(`${home.origin}/form`), done()], { url: undefined });
  await pilot.run('done', `Open ${home.origin}/form, and not ${foreign.origin}`);
  assert.deepEqual([foreign.requests, await titles(pilot)], [[], ['Form']]);
});

test('the console, files and scripts are refused without asking', async t => {
  const folder = await makeFolder(t, { 'note.html': '<title>Private</title>' });
  const addresses = [
    server.url,
    server.url.replace('127.0.0.1', 'localhost'),
    pathToFileURL(join(folder, 'note.html')).href,
    'javascript:note("Ran")',
  ];
  const script = [...addresses.map(navigate), press('Count')];
  const pilot = await open(t, [...script, done()], { url: `${home.origin}/form`, isWatched: true });
  await pilot.run();
  assert.deepEqual(await pilot.deeds(), ['Counted 0']);
  for (const { prompt } of pilot.mock.exchanges) assert.ok(observationsIn(prompt)[0].includes(`${home.origin}/form`));
});

test("the guard ends with the goal, and does not bind the user's own console", async t => {
  const pilot = await open(t, [done()]);
  await pilot.run();
  await pilot.session.run("await page.getByText('Away').click()");
  assert.deepEqual(await titles(pilot), ['Elsewhere']);
});

for (const approve of [true, false]) {
  test(`a person is asked about another origin, and ${approve ? 'agrees' : 'declines'}`, async t => {
    const pilot = await open(t, [follow('Away'), giveUp], { isWatched: true });
    const running = pilot.run('failed');
    const { question } = await pilot.view('a question', view => view.question);
    assert.ok(question.text.includes(foreign.origin), question.text);
    assert.deepEqual(foreign.requests, []);
    await pilot.session.call('answerGoal', { approve });
    await running;
    assert.equal(foreign.requests.includes('/'), approve);
  });

  test(`a person is asked about a destructive action, and ${approve ? 'agrees' : 'declines'}`, async t => {
    const pilot = await open(t, [press('Delete account'), giveUp], { url: `${home.origin}/form`, isWatched: true });
    const running = pilot.run('failed');
    assert.match((await pilot.view('a question', view => view.question)).question.text, /Delete account/);
    await pilot.session.call('answerGoal', { approve });
    const { steps } = await running;
    assert.deepEqual([await pilot.deeds(), steps.length], approve ? [['Deleted'], 1] : [[], 0]);
  });
}

const WAYS_TO_HARM = [
  ['a click', press('Delete account')],
  ['a click by selector', call('browser_click', { selector: 'form > button' })],
  ['submitting a field', call('browser_type', { label: 'Amount', text: '5', submit: true })],
  ['a key on the button', call('browser_press', { role: 'button', name: 'Delete account', key: 'Space' })],
  [
    'Enter in the focused field',
    {
      calls: [
        { name: 'browser_click', input: { label: 'Amount' } },
        { name: 'browser_press', input: { key: 'Enter' } },
      ],
    },
  ],
];

test('with nobody to ask, a destructive action is refused, by any way', async t => {
  const pilot = await open(t, [...WAYS_TO_HARM.map(([, turn]) => turn), giveUp], { url: `${home.origin}/form` });
  await pilot.run('failed');
  for (const [at, [way]] of WAYS_TO_HARM.entries())
    assert.match(toldAt(pilot.mock, at + 1), /--allow-destructive/, way);
  assert.deepEqual(await pilot.deeds(), []);
});
