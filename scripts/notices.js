// Prints the licences of the npm packages and crates that a build of the binary uses. Run it after that build.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice)/i;
const RULE = '-'.repeat(80);
const OPENING = `The footlight binary holds code and data of other projects, under the licences below.
Some of those listed served only to build it. Where one offers a choice of licences, all their texts are given.

Its table of devices is Playwright's, copyright Microsoft Corporation, under the licence in LICENSE-APACHE.
jest-diff holds code of diff-match-patch, copyright 2018 The diff-match-patch Authors, under that same licence.
@jest/expect-utils holds code of Jasmine, copyright 2008-2016 Pivotal Labs, under the MIT licence as given for Jest.
`;

const read = path => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

function npmPackages() {
  const { packages } = JSON.parse(read('package-lock.json'));
  return Object.entries(packages)
    .filter(([folder, { dev, optional }]) => folder && !dev && !optional)
    .map(([folder, { version, license }]) => ({
      name: `${folder.split('node_modules/').at(-1)} ${version}`,
      folder,
      license,
    }));
}

/** A crate that Cargo has not unpacked, such as one for another system, was not compiled. */
function crates() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const registries = existsSync(sources) ? readdirSync(sources) : [];
  const found = [...read('Cargo.lock').matchAll(/^name = "(.+)"\nversion = "(.+)"\nsource/gm)].flatMap(
    ([, name, version]) => {
      const folder = registries.map(registry => join(sources, registry, `${name}-${version}`)).find(existsSync);
      if (!folder) return [];
      const license = /^license = "(.+)"/m.exec(read(join(folder, 'Cargo.toml')))?.[1];
      return [{ name: `${name} ${version}`, folder, license }];
    },
  );
  if (!found.length) throw new Error(`${sources} has none of the crates. Build Footlight on this machine first.`);
  return found;
}

/** It looks into folders too, for the C libraries that some crates carry. */
function licenceTexts(folder, depth = 2) {
  return readdirSync(folder, { withFileTypes: true }).flatMap(entry => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? licenceTexts(path, depth - 1) : [];
    return LICENCE_FILE.test(entry.name) && !/\.(rs|js|svg)$/.test(entry.name) ? [read(path).trim()] : [];
  });
}

const usersByText = new Map();
for (const { name, folder, license } of [...npmPackages(), ...crates()]) {
  const texts = licenceTexts(folder);
  for (const text of texts.length ? texts : ['The package names its licence, and has no file of it.']) {
    usersByText.set(text, (usersByText.get(text) ?? new Set()).add(license ? `${name} (${license})` : name));
  }
}
const sections = [...usersByText].map(([text, users]) => `${RULE}\n${[...users].join('\n')}\n${RULE}\n\n${text}\n`);
process.stdout.write([OPENING, ...sections].join('\n'));
