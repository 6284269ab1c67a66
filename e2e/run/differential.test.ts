// Runs the project in specs/ under Footlight and under Playwright Test, and compares what each test did.
import assert from 'node:assert/strict';
import { cp } from 'node:fs/promises';
import { after, before, describe, test } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { findChromium, findShell } from '../support/chromium';
import { footlightRun, linkPlaywright, playwrightTest, statusesOf, type Run } from './harness';

const TOPICS = ['browser', 'downloads', 'drawing', 'failures', 'fixtures', 'hooks', 'modules', 'visibility', 'workers'];

const site = await startSite(
  { after },
  {
    '/': '<button data-qa=go>Go</button>',
    '/login': { body: '', status: 302, headers: { 'set-cookie': 'sid=1', location: '/' } },
    '/echo': { body: '', echo: true },
    '/private': { body: '', status: 401, headers: { 'www-authenticate': 'Basic realm=x' } },
    '/sw.js': '',
    '/app/': '<p>App</p>',
    '/app/sw.js': '',
  },
);
const traceOf = ({ output }: Run, topic: string) => output.match(new RegExp(`(?<=TRACE ${topic} ).*`, 'g')) ?? [];

for (const [title, browser] of Object.entries({ Chromium: findChromium(), 'the headless shell': findShell() })) {
  describe(`in ${title}`, { skip: !browser && 'it is not installed' }, async () => {
    const folder = await makeFolder({ after });
    const env = { SITE: site.origin, FOOTLIGHT_BROWSER: browser ?? '' };
    let ours: Run;
    let theirs: Run;

    before(async () => {
      await cp(new URL('specs', import.meta.url), folder, { recursive: true });
      await linkPlaywright(folder);
      theirs = await playwrightTest(folder, [], env);
      ours = await footlightRun(folder, [], env);
    });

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
  });
}
