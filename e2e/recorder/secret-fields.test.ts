// Which fields hold a secret, how it is followed through a Show button, and where it can be read on the screen.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium, type Locator, type Page } from '@playwright/test';
import { Mcp } from '../agents/mcp-client';
import type { Rect } from '../../server/driver/engine/src/generated';
import { makeFolder, startServer, startSite } from '../server/harness';
import { launchOptions } from '../support/playwright';
import { linesOf, Person } from './person';

interface Report {
  type: string;
  burst?: number;
  boxes?: Rect[];
  gesture?: { kind: string; continuesSecret?: boolean };
}

/** The globals of a page that has the bundles in its own world. */
interface Instrumented {
  reports: Report[];
  __footlight: { run(request: string): string | Promise<string>; record(preferences: object): void };
}

const VIEWPORT = { width: 800, height: 600 };

const labelled = (label: string) => `<label>${label} <input></label>`;
const named = (name: string) => `<input name="${name}">`;

const SECRET_FIELDS = [
  ...['Password', 'Password *', '* Passphrase:', 'PIN (required)', 'Access token', 'Client secret'].map(labelled),
  ...['OpenAI API Key', 'Secret access key', 'Password for admin', 'Step 2: Password', 'Email password'].map(labelled),
  ...['apiKey', 'APIKey', 'access_token', 'user[password_confirmation]', 'txtPwd2', 'newpassword'].map(named),
  '<label>Password <a href=#>Forgot password?</a><input><button>Show</button></label>',
  '<label><div>API key</div><div>Find it in your settings</div><input></label>',
  '<label for=a>Private key</label><textarea id=a></textarea>',
  '<b id=a>GitHub</b><b id=b>token</b><input aria-labelledby="a b">',
  '<label>Mot de passe <input id=password></label>',
  '<input type=tel aria-label=PIN>',
  '<input placeholder="Paste your token here">',
  '<input autocomplete=current-password>',
  '<input style="-webkit-text-security: disc">',
  '<div><template shadowrootmode=open><input aria-label=Secret></template></div>',
];

const PLAIN_FIELDS = [
  ...['Token name', 'Password hint', 'Search tokens', 'Max tokens', 'Forgot password? Email'].map(labelled),
  ...['Username or email', 'PIN code', 'Key', 'Public key', 'Name of the secret', 'Secret question'].map(labelled),
  ...['Shipping', 'Boarding pass', 'Access key ID', 'Notes (do not include your password)'].map(labelled),
  ...['max_tokens', 'tokenName', 'pincode', 'secretary', 'keyword'].map(named),
  '<label>Country <input role=combobox autocomplete=new-password></label>',
  '<label>Token <input role=combobox></label>',
  '<label>Token name <input id=token></label>',
  '<label>Email <input id=reset-password></label>',
  '<input autocomplete=new-password>',
  '<input type=search aria-label=Token>',
  '<input aria-label=PIN autocomplete=postal-code>',
];

const withShow = (field: string, script: string) => `<form><input aria-label=User><p><span id=place>${field}</span>
  <button type=button id=show>Show</button> <button type=button id=send>Send</button></form>
  <script>const $ = css => document.querySelector(css); const old = $('#place input');
  $('#show').onclick = () => { ${script} }</script>`;

const PASSWORD = '<input type=password>';
const REPLACE = `$('#place').innerHTML = '<input>'; $('#place input').value = old.value`;
const AS_TEXT = `$('#place').innerHTML = '<b></b>'; $('b').append(old.value)`;

/** Each leaves the secret in a text field. */
const SHOW_BUTTONS = {
  '/retyped': withShow(PASSWORD, `old.type = 'text'`),
  '/replaced': withShow(PASSWORD, REPLACE),
  '/redrawn': withShow(
    PASSWORD,
    `$('form').outerHTML = $('form').outerHTML.replace('type="password"', ''); $('#place input').value = old.value`,
  ),
  '/twin': withShow(
    `${PASSWORD}<input hidden>`,
    `old.hidden = true; Object.assign(old.nextSibling, { hidden: false, value: old.value })`,
  ),
  '/unstyled': withShow('<input style="-webkit-text-security: disc">', `old.style = ''`),
};
const FIELD = '#place input:visible';

const site = await startSite(
  { after },
  {
    ...SHOW_BUTTONS,
    '/': '',
    '/prefilled': withShow('<input type=password value=Damson>', REPLACE),
    '/prefilled-text': withShow('<input type=password value=Damson>', AS_TEXT),
    '/short-text': withShow('<input type=password value=Dam>', AS_TEXT),
    '/next-form': withShow(PASSWORD, `$('#place').innerHTML = '<input aria-label=City>'`),
    '/key': '<input aria-label="API key" style="margin-top: 100px"><div style="height: 2000px"></div>',
    '/frames': `<iframe src=/key style="margin: 40px; border: 7px solid; padding: 9px; scale: 0.8"></iframe>
      <iframe src={{other}}/key></iframe>`,
    '/mixed': `<label>Country <input role=combobox autocomplete=new-password></label>
      <label>Private key <textarea></textarea></label>`,
  },
);
const { server } = await startServer({ after }, [], { cwd: await makeFolder({ after }) });

const bundles = await makeFolder({ after });
execFileSync(process.execPath, ['scripts/bundle.js', bundles, 'engine'], {
  cwd: fileURLToPath(new URL('../..', import.meta.url)),
});
const scripts = await Promise.all(
  ['watcher', 'engine', 'toolkit'].map(name => readFile(join(bundles, `${name}.js`), 'utf8')),
);
const browser = await chromium.launch(launchOptions());
after(() => browser.close());
const context = await browser.newContext({ viewport: VIEWPORT, baseURL: site.origin });
await context.addInitScript(
  `reports = []; __footlightReport = json => reports.push(JSON.parse(json)); ${scripts.join(';')}`,
);

/** A page with no driver, whose reports go into an array. */
async function open(t: TestContext, path: string): Promise<Page> {
  const page = await context.newPage();
  t.after(() => page.close());
  await page.goto(path);
  return page;
}

async function reportsOf(scope: Pick<Page, 'locator'>, type: string): Promise<Report[]> {
  const reports = await scope.locator('html').evaluate(() => (globalThis as unknown as Instrumented).reports);
  return reports.filter(report => report.type === type);
}

const shownIn = async (scope: Pick<Page, 'locator'>) => (await reportsOf(scope, 'shown')).map(report => report.boxes);

async function perform(page: Page, op: object): Promise<unknown> {
  const request = JSON.stringify({ id: 1, steps: [], strict: false, waitMs: 0, op });
  const reply = await page.evaluate(json => (globalThis as unknown as Instrumented).__footlight.run(json), request);
  return (JSON.parse(reply) as { value: unknown }).value;
}

async function assertCovers(boxes: Rect[] | undefined, element: Locator): Promise<void> {
  const expected = await element.boundingBox();
  const [box] = boxes ?? [];
  assert.ok(expected && box && boxes?.length === 1, JSON.stringify(boxes));
  const { width, height } = VIEWPORT;
  const errors = [
    box.x * width - expected.x,
    box.y * height - expected.y,
    box.width * width - expected.width,
    box.height * height - expected.height,
  ];
  assert.ok(Math.max(...errors.map(Math.abs)) < 1, `off by ${errors.join()}`);
}

const nextFrames = (page: Page) =>
  page.evaluate('new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))');

test('a field is secret if it is named as one, and not if it only talks about one', async t => {
  const page = await open(t, '/');
  const found: string[] = [];
  for (const html of [...SECRET_FIELDS, ...PLAIN_FIELDS]) {
    await page.evaluate(`document.body.setHTMLUnsafe(${JSON.stringify(html)})`);
    if (await perform(page, { name: 'hasSecretField' })) found.push(html);
  }
  assert.deepEqual(found, SECRET_FIELDS);
  await page.setContent('<input type=password hidden>');
  assert.equal(await perform(page, { name: 'hasSecretField' }), false);
});

for (const path of Object.keys(SHOW_BUTTONS)) {
  test(`the watcher follows a secret through Show: ${path}`, async t => {
    const page = await open(t, path);
    await page.locator(FIELD).pressSequentially('Pl');
    assert.deepEqual(await shownIn(page), []);
    await page.click('#show');
    await assertCovers((await shownIn(page)).at(-1), page.locator(FIELD));
    await page.click(FIELD);
    await page.keyboard.type('um');
    const bursts = (await reportsOf(page, 'secret')).map(report => report.burst);
    assert.deepEqual(bursts, Array(4).fill(bursts[0]));

    await page.reload();
    await page.click('#show');
    assert.deepEqual(await shownIn(page), []);
    await page.fill(FIELD, 'Plum');
    await page.fill(FIELD, '');
    const [filled, ...rest] = await shownIn(page);
    await assertCovers(filled, page.locator(FIELD));
    assert.deepEqual(rest, [[]]);
  });
}

test('a fill continues the secret after Show, but not after another button', async t => {
  const page = await open(t, '/replaced');
  await page.evaluate(() =>
    (globalThis as unknown as Instrumented).__footlight.record({ testIdAttribute: 'data-testid' }),
  );
  for (const button of ['#show', '#send', '#send']) {
    await page.click(FIELD);
    await page.keyboard.type('x');
    await page.click(button);
  }
  const fills = (await reportsOf(page, 'gesture')).filter(({ gesture }) => gesture?.kind === 'fill');
  assert.deepEqual(
    fills.map(({ gesture }) => gesture?.continuesSecret),
    [false, true, false],
  );
});

test('the field of the next form is no replacement', async t => {
  for (const typed of ['', 'Plum']) {
    const page = await open(t, '/next-form');
    await page.fill(FIELD, typed);
    await page.click('#show');
    await page.fill(FIELD, 'Oslo');
    assert.doesNotMatch(JSON.stringify(await reportsOf(page, 'secret')), /Oslo/);
    assert.deepEqual(await shownIn(page), []);
  }
});

test('an input that is kept for the next form is no longer secret', async t => {
  const page = await open(t, '/key');
  await page.fill('input', 'Plum');
  await page.locator('input').blur();
  await page.evaluate(`Object.assign(document.querySelector('input'), { ariaLabel: 'City', value: '' }).id`);
  await page.fill('input', 'Oslo');
  assert.doesNotMatch(JSON.stringify(await reportsOf(page, 'secret')), /Oslo/);
  assert.deepEqual((await shownIn(page)).slice(1), [[]]);
});

for (const path of ['/prefilled', '/prefilled-text', '/short-text']) {
  test(`a shown secret is in no observation: ${path}`, async t => {
    const person = await Person.open(t, server.url, site.origin, path);
    await person.click('#show');
    const mcp = await Mcp.overHttp(t, `${server.url}/mcp?session=${person.console.sessionId}`);
    const { text } = await mcp.use('browser_state');
    assert.match(text, /Send/);
    assert.doesNotMatch(text, /Dam/);
  });
}

test('a secret can be copied once it is shown', async t => {
  const page = await open(t, '/prefilled');
  await page.press(FIELD, 'Control+a');
  assert.equal(await perform(page, { name: 'selectedText' }), '');
  await page.click('#show');
  await page.press(FIELD, 'Control+a');
  assert.equal(await perform(page, { name: 'selectedText' }), 'Damson');
});

test('a prefilled password is reported before Show’s task ends, in a field or as text', async t => {
  for (const path of ['/prefilled', '/prefilled-text']) {
    const page = await open(t, path);
    const boxes = await page.evaluate(`$('#show').click(); Promise.resolve().then(() => reports.at(-1)?.boxes)`);
    await assertCovers(boxes as Box[], page.locator('#place > *'));
    await page.evaluate(`$('#place').remove()`);
    assert.deepEqual((await shownIn(page)).slice(1), [[]]);
  }
});

test('the box follows the field, and frames are asked for only while there is one', async t => {
  const page = await open(t, '/key');
  await page.fill('input', 'Plum');
  await page.evaluate('scrollTo(0, 50)');
  await nextFrames(page);
  await assertCovers((await shownIn(page)).at(-1), page.locator('input'));
  await page.evaluate('scrollTo(0, 500)');
  await nextFrames(page);
  assert.deepEqual((await shownIn(page)).slice(2), [[]]);

  await page.fill('input', '');
  const requests = await page.evaluate(`new Promise(done => {
    const request = requestAnimationFrame;
    let count = 0;
    requestAnimationFrame = () => ++count;
    request(() => request(() => done(count)));
  })`);
  assert.equal(requests, 0);
});

test('a same-origin frame gives the place on the page, and another says that it does not know', async t => {
  const page = await open(t, '/frames');
  const same = page.frameLocator('iframe:first-of-type');
  const other = page.frameLocator('iframe:last-of-type');
  await same.locator('input').fill('Plum');
  await assertCovers((await shownIn(same)).at(-1), same.locator('input'));
  await other.locator('input').fill('Plum');
  await other.locator('input').fill('');
  assert.deepEqual(await shownIn(other), [undefined, []]);
});

test('a screenshot covers what can be read, if asked to', async t => {
  const page = await open(t, '/prefilled-text');
  await page.click('#show');
  await page.evaluate(`document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).innerHTML =
    '<input name=token value=Plum> <input type=password value=Plum> <input name=city value=Oslo> <input name=pin>'`);
  const op = { name: 'prepareScreenshot', hideCaret: false, disableAnimations: false, masks: [], maskColor: 'red' };
  const secrets = [page.locator('b'), page.locator('[name=token]')];
  const place = (css: string) => page.addStyleTag({ content: css });
  // Whole pixels, so that the two kinds of mask have the same edges.
  await place('b { position: fixed; inset: 200px auto auto 0; width: 90px; height: 20px }');
  const plain = await page.screenshot();
  const masked = await page.screenshot({ mask: secrets, maskColor: 'red' });
  await perform(page, op);
  assert.ok(plain.equals(await page.screenshot()));
  await perform(page, { ...op, coverSecrets: true });
  assert.ok(masked.equals(await page.screenshot()));
});

test('a combobox is recorded as typed, and a private key as one variable', async t => {
  const person = await Person.open(t, server.url, site.origin, '/mixed');
  const steps = await person.record(async () => {
    await person.typeInto('input', 'Chile');
    await person.typeInto('textarea', 'Plum\nPear');
  });
  assert.deepEqual(linesOf(steps).slice(-2), [
    `getByRole('combobox', { name: 'Country' }).fill('Chile')`,
    `getByRole('textbox', { name: 'Private key' }).fill(process.env.PRIVATE_KEY)`,
  ]);
});

for (const before of ['', 'Dam']) {
  test(`a recording has one fill, which replays, when Show replaces the field after "${before}"`, async t => {
    const person = await Person.open(t, server.url, site.origin, '/replaced');
    // Found first, since a console entry ends the secret that is being typed.
    const field = await person.find(FIELD);
    const show = await person.find('#show');
    const clickAt = async (point: { x: number; y: number }) => {
      await person.moveTo(point);
      for (const type of ['mouseDown', 'mouseUp']) await person.send(type);
    };
    const steps = await person.record(async () => {
      await clickAt(field);
      await person.type(before);
      await clickAt(show);
      await clickAt(field);
      await person.type('Damson'.slice(before.length));
    });
    const values = linesOf(steps).flatMap(line => /fill\((.*)\)/.exec(line)?.slice(1) ?? []);
    assert.deepEqual(values, ['process.env.PASSWORD']);
    assert.equal(await person.console.value('process.env.PASSWORD'), 'Damson');
    assert.doesNotMatch(JSON.stringify([steps, person.latest('test')]), /Dam|son\b/);

    await person.press('Control+a');
    assert.deepEqual(await person.console.call('getSelectedText'), { text: 'Damson' });
    const { summary } = (await person.console.call('runTest')) as { summary: string };
    assert.match(summary, /^Passed/, linesOf(steps).join('\n'));
    assert.equal(await person.console.value(`locator('${FIELD}').inputValue()`), 'Damson');
  });
}

test('a secret that is shown as text is in no step or offer', async t => {
  const person = await Person.open(t, server.url, site.origin, '/prefilled-text');
  const steps = await person.record(async () => {
    await person.click('#show');
    await person.click('b');
  });
  assert.equal(steps.length, 3);
  assert.doesNotMatch(JSON.stringify([steps, person.latest('test')]), /Damson/);
});
