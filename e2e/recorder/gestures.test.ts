// Each gesture gives the expected code, and that code does to the page what the person did.
import assert from 'node:assert/strict';
import { after, suite, test } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { CLICKS } from './cases/clicks';
import { DRAGS } from './cases/drags';
import { FIELDS } from './cases/fields';
import { HOVER_FILES, HOVERS } from './cases/hovers';
import { KEYSTROKES } from './cases/keystrokes';
import { SCROLLS } from './cases/scrolls';
import { SURROUNDING_FILES, SURROUNDINGS } from './cases/surroundings';
import { linesOf, Person } from './person';

const CASES = [...CLICKS, ...FIELDS, ...KEYSTROKES, ...DRAGS, ...SCROLLS, ...HOVERS, ...SURROUNDINGS];
const PRELUDE = '<script>var deeds = []; function did(what) { deeds.push(what) }</script>';
const OUTCOME = `JSON.stringify([
  await page.evaluate(() => window.deeds),
  await page.locator('input, textarea, option, [contenteditable]').evaluateAll(all =>
    all.map(it => [it.value ?? it.innerText, it.checked, it.selected])),
])`;

const pages = Object.fromEntries(CASES.map(({ html }, index) => [`/case/${index}`, PRELUDE + html]));
const site = await startSite({ after }, { ...pages, ...HOVER_FILES, ...SURROUNDING_FILES });
const { server } = await startServer({ after }, [], { cwd: await makeFolder({ after }) });

// Input waits for frames, so a few sessions at once take little longer than one.
suite('gestures', { concurrency: 3 }, () => {
  for (const [index, { name, act, code }] of CASES.entries()) {
    test(name, async t => {
      const person = await Person.open(t, server.url, site.origin, `/case/${index}`);
      const steps = await person.record(act);
      const lines = linesOf(steps);
      const matched = code.map((line, at) =>
        line instanceof RegExp && line.test(lines[at + 1] ?? '') ? lines[at + 1] : line,
      );
      assert.deepEqual(lines, [`goto('/case/${index}')`, ...matched]);

      const outcome = await person.console.value(OUTCOME);
      // Where the pointer was left must not help the replay.
      await person.moveTo({ x: 1279, y: 719 });
      await person.console.run(steps.map(step => step.code).join('\n'));
      let replayed: unknown;
      await eventually(
        'equal outcome',
        async () => (replayed = await person.console.value(OUTCOME)) === outcome,
        5000,
      ).catch(() => assert.equal(replayed, outcome));
    });
  }
});
