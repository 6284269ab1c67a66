// The manual's links, and the paths and versions that it names.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PAGES, proseOf, readInRoot, ROOT } from './pages';

const linksIn = (prose: string) => [...prose.replace(/`[^`\n]*`/g, '').matchAll(/\]\(([^)\s]+)/g)].map(([, to]) => to);

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map(heading =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test('every relative link and anchor leads somewhere', () => {
  const links = PAGES.flatMap(page => linksIn(proseOf(page)).map(link => [page, link]));
  assert.ok(links.length > PAGES.length);
  assert.deepEqual(
    links.filter(([page, link]) => !/^https?:/.test(link) && !leadsSomewhere(page, link)),
    [],
  );
});

test('no fence is left open', () => {
  assert.deepEqual(
    PAGES.filter(page => /^ *(```|~~~)/m.test(proseOf(page))),
    [],
  );
});

test("the README's table lists every page", () => {
  const listed = linksIn(proseOf('README.md').match(/^\|.*/gm).join('\n'));
  assert.deepEqual(listed.sort(), PAGES.filter(page => page !== 'README.md').sort());
});

test('every path that docs/architecture.md names is in the tree', () => {
  const files = execFileSync(
    'find',
    ['assets', 'clients', 'e2e', 'examples', 'frontend', 'scripts', 'server', 'style'],
    {
      cwd: ROOT,
      encoding: 'utf8',
    },
  );
  const named = proseOf('docs/architecture.md').match(/(?<=`)(?!target\/)\w[\w-]*(\/[\w./-]*|\.(rs|ts|sh))(?=`)/g);
  // Most are given from their crate's folder.
  const isThere = (path: string) => `\n${files}`.replaceAll('\n', '\n/').includes(`/${path.replace(/\/$/, '')}\n`);
  assert.deepEqual(
    named.filter(path => !isThere(path)),
    [],
  );
});

test('docs/install.md names the versions that the build needs', () => {
  const page = readInRoot('docs/install.md');
  const [, bindgen] = /name = "wasm-bindgen"\nversion = "(.+)"/.exec(readInRoot('Cargo.lock'));
  const [, rust] = /rust-version = "(.+)"/.exec(readInRoot('Cargo.toml'));
  for (const words of [`wasm-bindgen-cli --version ${bindgen}\n`, `Rust ${rust},`])
    assert.ok(page.includes(words), words);
});
