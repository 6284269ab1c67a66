// Made-up traces: a stranger's markup and names, and pages that are hard to build again.
import assert from 'node:assert/strict';
import { readdir, readFile, truncate, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, describe, test, type TestContext } from 'node:test';
import type { SourceEdit } from '../../clients/typescript/src/generated';
import { makeFolder, refusal, startServer } from '../server/harness';
import { listen } from '../support/site';
import { explain, TimelineConsole, WITH_BROWSER } from './harness';
import { type MadeUpPage, type MadeUpTrace, writeTrace, zipOf } from './zip';

const OUTSIDE = { 'private.css': 'h1 { width: 77px }', 'private.spec.js': `await page.locator('#step0').click();` };

const folder = await makeFolder({ after }, { ...OUTSIDE, 'project/README': '' });
const { server } = await startServer({ after }, [], { cwd: join(folder, 'project'), env: WITH_BROWSER });

// Every URL in these traces is of this server, which must never hear of them.
let connections = 0;
const listener = createServer((_, response) => response.end()).on('connection', () => connections++);
const { port, close } = await listen(listener);
after(close);
const ORIGIN = `http://127.0.0.1:${port}`;

const markupOf = (head: unknown[], ...body: unknown[]) =>
  JSON.stringify(['HTML', {}, ['HEAD', {}, ...head], ['BODY', {}, ...body]]);
const pageOf = (head: unknown[], ...body: unknown[]): MadeUpPage => ({
  url: `${ORIGIN}/`,
  markup: markupOf(head, ...body),
});
const sheetAt = (href: string) => ['LINK', { rel: 'stylesheet', href }];
const WIDTH = `(await page.locator('h1').boundingBox()).width`;

async function open(t: TestContext, trace: MadeUpTrace): Promise<TimelineConsole> {
  const path = join(await makeFolder(t), 'trace.zip');
  await writeTrace(path, trace);
  return TimelineConsole.upload(t, server.url, path);
}

describe("a stranger's trace", () => {
  test('runs no script and sends no request', async t => {
    const script = `document.title = 'ran'; fetch('${ORIGIN}/ran')`;
    const hints = ['preconnect', 'dns-prefetch', 'prefetch', 'preload', 'modulepreload', 'icon', 'stylesheet PREFETCH'];
    const head = [
      ['TITLE', {}, 'Quiet'],
      ['META', { 'HTTP-EQUIV': 'Refresh', content: `0; url=${ORIGIN}/refresh` }],
      ...hints.map(rel => ['LINK', { REL: rel, href: `${ORIGIN}/hint`, as: 'image' }]),
      sheetAt(`${ORIGIN}/missing.css`),
      ['STYLE', {}, `@import '${ORIGIN}/import'; body { background: url(${ORIGIN}/bg) } </style><script>${script}`],
    ];
    const body = [
      ...['SCRIPT', 'script', 'ScRiPt'].map(tag => [tag, {}, script]),
      ['svg', { onload: script }, ['script', {}, script], ['x:script', {}, script], ['image', { href: `${ORIGIN}/i` }]],
      ['svg', {}, ['a', { 'xlink:href': `javascript:${script}` }, ['set', { attributeName: 'href', to: script }]]],
      ['IMG', { src: `${ORIGIN}/image`, ONERROR: script, name: 'createElement' }],
      ['INPUT', { autofocus: '', onfocusin: script }],
      ['A', { href: ` java\tscript:${script}`, ping: `${ORIGIN}/ping` }, 'Link'],
      ['IFRAME', { src: `javascript:${script}`, srcdoc: `<script>${script}</script>` }],
      ['IFRAME', { SRC: `${ORIGIN}/frame` }],
      ['IFRAME', { src: '/snapshot/constructor' }],
      ['OBJECT', { data: `${ORIGIN}/object` }],
      ['EMBED', { src: `${ORIGIN}/embed` }],
      ['VIDEO', { src: `${ORIGIN}/video`, poster: `${ORIGIN}/poster`, autoplay: '' }],
      ['P', {}, `<img src=x onerror="${script}">`],
    ];
    const session = await open(t, { pages: [pageOf(head, ...body)] });
    assert.equal(await session.value('page.title()'), 'Quiet');
    const barred = 'script, object, embed, set, meta, iframe[src], [srcdoc], [ping], link:not([rel=stylesheet])';
    assert.equal(await session.value(`page.locator('${barred}').count()`), 0);
    const attributes = await session.value(
      `page.locator('*').evaluateAll(all => all.flatMap(each => [...each.attributes].map(it => it.name + '=' + it.value)))`,
    );
    assert.doesNotMatch((attributes as string[]).join('\n'), /^on|script:/im);
    assert.equal(await session.value(`page.getByRole('link', { name: 'Link' }).count()`), 1);
    assert.equal(await session.value(`page.getByText('<img src=x').count()`), 1);
    assert.equal(connections, 0);
  });

  test('loses only what is malformed', async t => {
    const body = [
      ['BAD TAG><b', {}, 'lost'],
      ['', {}],
      [7, null, { a: 1 }],
      ['P', { 'a b=': 'c', '': 'd', id: 'kept', title: 5, __playwright_target__: '', __playwright_scroll_top_: 'x' }],
      ['P', 'not attributes', 'kept'],
      ['INPUT', { type: 'file', __playwright_value_: 'C:\\fakepath\\a' }],
      ['IMG', {}, ['template', { __playwright_shadow_root_: 'open' }, 'lost']],
      ['P', { __playwright_popover_open_: 'true', __playwright_dialog_open_: 'modal' }, 'kept'],
      ['FORM', {}, ...['appendChild', 'setAttribute', 'localName'].map(name => ['INPUT', { name }]), ['P', {}, 'kept']],
    ];
    const session = await open(t, { pages: [pageOf([], ...body)] });
    assert.deepEqual(await session.value(`page.locator('p').allTextContents()`), ['', 'kept', 'kept', 'kept']);
    assert.doesNotMatch(String(await session.value('page.content()')), /lost|__playwright/);
  });

  test('may be of any depth', async t => {
    const depth = 5000;
    const markup = `["HTML",{},["BODY",{},${'["DIV",{},'.repeat(depth)}["H1",{},"Deep"]${']'.repeat(depth)}]]`;
    const session = await open(t, { pages: [{ url: ORIGIN, markup }, pageOf([])] });
    await session.show('#step0');
    assert.equal(await session.value(`page.locator('h1').innerText()`), 'Deep');
    assert.equal(await session.value(`page.locator('div').count()`), depth);
  });

  test('names no file outside the project', async t => {
    const sheet = join(folder, 'private.css');
    const climbing = `${'../'.repeat(20)}${sheet}`;
    const head = [sheetAt(`file://${sheet}`), sheetAt('private.css'), sheetAt(`${ORIGIN}/a.css`)];
    const session = await open(t, {
      pages: [{ url: `file://${folder}/index.html`, markup: markupOf(head, ['H1', {}, 'Title']) }],
      resources: { [`${ORIGIN}/a.css`]: ['text/css', climbing] },
      file: '../private.spec.js',
      entries: { '../escaped': 'x', [join(folder, 'absolute')]: 'x' },
    });
    assert.equal(await session.value(WIDTH), 784);
    const { problem } = await session.ask<SourceEdit>('previewFix', { locator: `locator('h1')` });
    assert.match(problem ?? '', /not in this project/);
    await refusal(session.call('saveFix', { locator: `locator('h1')` }), 'INVALID_REQUEST');
    assert.equal(await readFile(join(folder, 'private.spec.js'), 'utf8'), OUTSIDE['private.spec.js']);
    assert.deepEqual((await readdir(folder)).sort(), [...Object.keys(OUTSIDE), 'project']);
  });

  const UNREADABLE: Record<string, [(path: string) => Promise<void>, RegExp]> = {
    'a newer version': [path => writeTrace(path, { pages: [], version: 99 }), /version 99/],
    'no zip': [path => writeFile(path, 'Not found'), /not a zip/],
    'a zip of something else': [path => writeFile(path, zipOf({ 'a.txt': 'a' })), /no Playwright trace/],
    'a CI artifact': [path => writeFile(path, zipOf({ 'a/trace.zip': zipOf({}) })), /Unzip it/],
    'too large': [path => writeFile(path, '').then(() => truncate(path, 2001 * 2 ** 20)), /larger than 2000 MB/],
  };
  for (const [name, [write, pattern]] of Object.entries(UNREADABLE)) {
    test(`is refused by name if it is ${name}`, async t => {
      const path = join(await makeFolder(t), 'odd.zip');
      await write(path);
      const { status, stderr } = await explain([path]);
      assert.equal(status, 2);
      assert.match(stderr, /odd\.zip/);
      assert.match(stderr, pattern);
    });
  }
});

describe('a snapshot', () => {
  test('has nothing of the one shown before it', async t => {
    const adopted = ['template', { __playwright_style_sheet_: 'h1 { width: 50px }' }];
    const dialog = ['DIALOG', { __playwright_dialog_open_: 'modal' }, ['INPUT']];
    const tall = ['H1', { style: 'height: 3000px' }];
    const first = JSON.stringify(['HTML', { __playwright_scroll_top_: '500' }, ['BODY', {}, tall, dialog], adopted]);
    const session = await open(t, {
      pages: [{ url: `${ORIGIN}/first?a#b`, markup: first }, { ...pageOf([], tall), isQuirky: true }, pageOf([], tall)],
    });
    const state = `[page.url(), ${WIDTH}, ...await page.evaluate(() => [scrollY, document.compatMode, !!document.querySelector(':modal')])]`;
    const expected = [
      [`${ORIGIN}/first?a#b`, 50, 500, 'CSS1Compat', true],
      [`${ORIGIN}/`, 784, 0, 'BackCompat', false],
      [`${ORIGIN}/`, 784, 0, 'CSS1Compat', false],
    ];
    for (const step of [0, 1, 0, 2]) {
      await session.show(`#step${step}`);
      assert.deepEqual(await session.value(state), expected[step]);
    }
  });

  test('has a linked sheet as it was at that moment', async t => {
    const page = pageOf([sheetAt('/a.css')], ['H1', {}, 'Title']);
    const session = await open(t, {
      pages: [page, { ...page, sheets: { [`${ORIGIN}/a.css`]: 'changed' } }],
      resources: { [`${ORIGIN}/a.css`]: ['text/css', 'first'] },
      entries: { 'resources/first': 'h1 { width: 10px }', 'resources/changed': 'h1 { width: 20px }' },
    });
    for (const step of [0, 1, 0]) {
      await session.show(`#step${step}`);
      assert.equal(await session.value(WIDTH), 10 + 10 * step);
    }
  });

  test('shows what an animation brings in, or would take away later', async t => {
    const style = `@keyframes in { from { opacity: 0 } } @keyframes out { to { opacity: 0 } }
      #entered { animation: in 60s 60s both } #pulse { animation: in 60s steps(1) infinite }
      #toast { animation: out 1s 4s forwards } #left { animation: out 0.3s forwards }`;
    const body = ['entered', 'pulse', 'toast', 'left'].map(id => ['P', { id }, id]);
    const session = await open(t, { pages: [pageOf([['STYLE', {}, style]], ...body)] });
    const opacities = `page.locator('p').evaluateAll(all => all.map(each => getComputedStyle(each).opacity))`;
    assert.deepEqual(await session.value(opacities), ['1', '1', '1', '0']);
  });

  test('has a srcdoc frame in standards mode, which needs no doctype', async t => {
    const frames = { a: { url: 'about:srcdoc', markup: markupOf([]), isQuirky: true } };
    const session = await open(t, { pages: [{ ...pageOf([], ['IFRAME', { src: '/snapshot/a' }]), frames }] });
    assert.equal(await session.value('page.frames()[1].evaluate(() => document.compatMode)'), 'CSS1Compat');
  });

  test('has frames with no URL inside each other, with the styles of a page that is not on HTTPS', async t => {
    const base = 'http://app.test/';
    const inline = (frames: MadeUpPage['frames'], ...body: unknown[]): MadeUpPage => ({
      url: 'about:srcdoc',
      markup: markupOf([['BASE', { href: base }], sheetAt('a.css')], ...body),
      frames,
    });
    const around = (key: string, inner: MadeUpPage) =>
      inline({ [key]: inner }, ['IFRAME', { src: `/snapshot/${key}` }]);
    const session = await open(t, {
      pages: [{ ...around('a', around('b', around('c', inline({}, ['H1', {}, 'Inside'])))), url: base }],
      resources: { [`${base}a.css`]: ['text/css', 'sheet'] },
      entries: { 'resources/sheet': 'h1 { width: 10px }' },
    });
    const heading = `page${`.frameLocator('iframe')`.repeat(3)}.locator('h1')`;
    assert.equal(await session.value(`${heading}.innerText()`), 'Inside');
    assert.equal(await session.value(`(await ${heading}.boundingBox()).width`), 10);
  });
});
