// Runs the project in specs/ under Footlight and under Playwright Test, and compares what each test did.
import assert from 'node:assert/strict';
import { cp } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { footlightRun, linkPlaywright, playwrightTest, statusesOf, type Run } from './harness';

const TOPICS = ['browser', 'failures', 'fixtures', 'hooks', 'modules'];

const site = await startSite(
  { after },
  {
    '/': '<button data-qa=go>Go</button>',
    '/login': { body: '', status: 302, headers: { 'set-cookie': 'sid=1', location: '/' } },
    '/echo': { body: '', echo: true },
  },
);
const folder = await makeFolder({ after });
let ours: Run;
let theirs: Run;

before(async () => {
  await cp(new URL('specs', import.meta.url), folder, { recursive: true });
  await linkPlaywright(folder);
  theirs = await playwrightTest(folder, [], { SITE: site.origin });
  ours = await footlightRun(folder, [], { SITE: site.origin });
});

const traceOf = ({ output }: Run, topic: string) => output.match(new RegExp(`(?<=TRACE ${topic} ).*`, 'g')) ?? [];

test('each test has the same status, and so has the run', () => {
  assert.ok(theirs.cases.length > 30, theirs.output);
  assert.deepEqual(statusesOf(ours), statusesOf(theirs));
  assert.equal(ours.cases.length, theirs.cases.length);
  assert.equal(ours.status, theirs.status);
});

for (const topic of TOPICS) {
  test(`${topic}.spec.ts does the same things in the same order`, () => {
    assert.notDeepEqual(traceOf(theirs, topic), []);
    assert.deepEqual(traceOf(ours, topic), traceOf(theirs, topic));
  });
}
