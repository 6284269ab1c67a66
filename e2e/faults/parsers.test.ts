// Seeded damage to real selectors, aria snapshots, pasted code and Markdown tests. FUZZ_ROUNDS makes a longer run.
// The inputs are those of the conformance, paste and export cases.
import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import { loadCases } from '../conformance/format';
import { Random } from '../differential/random';
import { loadPasteCases } from '../language/cases';
import { mutate } from '../language/generate';
import { Console, makeFolder, startServer } from '../server/harness';
import { ReplyError } from '../support/product';
import type { TestView } from '../workbench/bench';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 300);
const PAGE = `<h1>Title</h1><ul><li class=a>One <a href=#>link</a><li id=b hidden>Two</ul><label>Name <input></label><button>Go</button>`;

const project = await makeFolder({ after });
const { server, client } = await startServer({ after }, ['about:blank'], { cwd: project });
const session = new Console(client);
await session.run(`const kept = 7; await page.setContent('${PAGE}')`);

const inCases = (folder: string) => fileURLToPath(new URL(`../${folder}/cases`, import.meta.url));
const entries = loadCases(inCases('conformance')).flatMap(each => each.steps.map(step => step.code));
const found = (pattern: RegExp) => [
  ...new Set(entries.flatMap(code => [...code.matchAll(pattern)].map(([, text = '']) => text))),
];

/** `check` says what became of a text. Each of `outcomes` must occur, and nothing else may. */
async function fuzz(t: TestContext, samples: string[], outcomes: string[], check: (text: string) => Promise<string>) {
  const counts: Record<string, number> = {};
  const surprises: string[] = [];
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const random = new Random(seed);
    const text = mutate(random, random.pick(samples), samples);
    const outcome = await check(text).catch((error: unknown) =>
      error instanceof ReplyError && outcomes.includes(error.code) ? error.code : String(error),
    );
    if (outcomes.includes(outcome)) counts[outcome] = (counts[outcome] ?? 0) + 1;
    else surprises.push(`seed ${seed}, ${JSON.stringify(text)}: ${outcome}`);
  }
  t.diagnostic(`${samples.length} samples: ${JSON.stringify(counts)}`);
  assert.equal(surprises.length, 0, surprises.slice(0, 10).join('\n'));
  assert.deepEqual(Object.keys(counts).sort(), outcomes.toSorted());
  assert.equal(await session.value('kept'), 7);
  assert.doesNotMatch(server.output.stderr, /panicked/);
}

test('a selector is refused as invalid, or the editor counts what an entry counts', async t => {
  await fuzz(t, found(/locator\('([^'\\]{6,})'\)/g), ['counted', 'INVALID_SELECTOR'], async selector => {
    const code = `locator(${JSON.stringify(selector)})`;
    const preview = (await session.call('previewLocator', { code })) as { count?: number };
    assert.equal(preview.count, await session.value(`${code}.count()`));
    return 'counted';
  });
});

test('an aria snapshot holds or fails as an assertion', async t => {
  const own = String(await session.value(`locator('body').ariaSnapshot()`));
  const samples = [own, ...own.split(/\n(?=-)/), ...found(/toMatchAriaSnapshot\(`([^`]+)`/g)];
  await fuzz(t, samples, ['judged', 'refused'], async yaml => {
    // What is not on the page is the quick case of a negated assertion, and the rest get no time to wait.
    const code = `expect(locator('body')).not.toMatchAriaSnapshot(${JSON.stringify(yaml)}, { timeout: 30 })`;
    const error = await session.run(code).then(
      () => undefined,
      (error: ReplyError) => error,
    );
    if (error) assert.equal(error.code, 'ASSERTION_FAILED', error.message);
    assert.doesNotMatch(error?.message ?? '', /TypeError|RangeError|ReferenceError/);
    return error?.message.includes('\nError: ') ? 'refused' : 'judged';
  });
});

test('pasted text of any language is completed from a place inside it', async t => {
  const samples = loadPasteCases().map(each => each.text);
  await fuzz(t, samples, ['completed'], async code => {
    await session.call('previewLocator', { code });
    const { from } = (await session.call('complete', { code })) as { from: number };
    assert.ok(from >= 0 && from <= code.length, `from ${from}`);
    return 'completed';
  });
});

test('a Markdown test is refused at one of its lines, or saved with the same steps', async t => {
  const names = (await readdir(inCases('export'))).filter(name => name.endsWith('.md'));
  const files = await Promise.all(names.map(name => readFile(join(inCases('export'), name), 'utf8')));
  // Each part has a few steps, so that most damage falls on the format and not on the code.
  const samples = files
    .flatMap(file => file.split(/\n(?=#)/))
    .map(part => `---\nformat: 1\nname: A test\nsecrets: [PASSWORD]\n---\n\n${part}`);
  const stepsOf = async (path: string) =>
    ((await session.call('openTest', { path })) as TestView).steps.map(step => [step.description, step.code]);
  await fuzz(t, samples, ['saved', 'refused'], async text => {
    await writeFile(join(project, 'damaged.md'), text);
    const steps = await stepsOf('damaged.md').catch((error: ReplyError) => error);
    if (steps instanceof Error) {
      const line = Number(steps.details?.line);
      assert.ok(line >= 1 && line <= text.split(/\r\n?|\n/).length, steps.message);
      return 'refused';
    }
    await session.call('editTest', { action: 'add', description: 'Last', code: 'last();' });
    await session.call('saveTest', { path: 'saved.md', overwrite: true });
    assert.deepEqual(await stepsOf('saved.md'), [...steps, ['Last', 'last();']]);
    return 'saved';
  });
});
