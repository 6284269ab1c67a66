// `run --debug`: the console opens on the halted test's own page, and the test goes on unharmed.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { test } from 'node:test';
import { Console, makeFolder, refusal, startSite } from '../server/harness';
import { eventually, withDeadline } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY, connect } from '../support/product';

interface Halt {
  place: string;
  code: string;
  error?: { message: string; details: { explanation?: unknown } };
}

const SPEC = `import { test, expect } from '@playwright/test';
import { Form } from './form';
test.afterEach(({ page }, { status }) => console.log('afterEach', status, page.isClosed()));
test('edits', async ({ page }) => {
  await page.goto(process.env.SITE);
  await new Form(page).name.fill('from the test');
  const opening = page.waitForEvent('popup');
  test.setTimeout(test.info().duration + 3000);
  await page.pause();
  test.setTimeout(0);
  await opening;
  await expect(new Form(page).name).toHaveValue('from the console');
  await page.getByRole('button', { name: 'Sav e' }).click({ timeout: 100 });
});`;

test('halts at page.pause() and at the first failure', async t => {
  const site = await startSite(t, {
    '/': '<input aria-label=Name><a href=/ target=_blank>More</a><button>Save</button>',
  });
  const cwd = await makeFolder(t, {
    'a.spec.ts': SPEC,
    'form.ts': "export class Form { name; constructor(page) { this.name = page.getByLabel('Name') } }",
  });
  const env = { ...process.env, SITE: site.origin };
  const run = supervise(spawn(BINARY, ['run', '--debug', '--no-open', '--port', '0'], { cwd, env, detached: true }));
  t.after(run.stop);
  const client = await connect(await run.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/));
  t.after(client.stop);
  const session = new Console(client);
  const haltAt = (place: string) =>
    eventually(`halt at ${place}`, async () => {
      const { halt } = await client.call<{ halt?: Halt }>('getTest');
      return halt?.place === place ? halt : undefined;
    });

  await haltAt('a.spec.ts:9');
  assert.equal(await session.value("import { Form } from './form'; new Form(page).name.inputValue()"), 'from the test');
  await refusal(session.run("Promise.reject(new Error('forgotten')); throw new Error('a slip')"), 'SCRIPT_ERROR');
  // This outlasts the time that the test has left, whose clock must be standing still.
  await refusal(session.run("page.locator('video').click()", 3500), 'TIMEOUT');
  await session.run("await getByLabel('Name').fill('from the console'); await getByText('More').click()");
  await client.call('resumeRun');

  const { code, error } = await haltAt('a.spec.ts:13');
  assert.match(code, /^await page\.getByRole\('button', \{ name: 'Sav e' \}\)/);
  assert.match(error?.message ?? '', /^locator\.click: Timeout 100ms exceeded/);
  assert.match(JSON.stringify(error?.details.explanation), /Save/);
  assert.equal(await session.value("getByLabel('Name').inputValue()"), 'from the console');
  assert.doesNotMatch(run.output.stdout, /afterEach/);

  // The server may end before it answers.
  await client.call('resumeRun').catch(() => undefined);
  assert.equal(await withDeadline(run.exited, 60_000, 'end of the run'), 1);
  await eventually('output of afterEach', () => run.output.stdout.includes('afterEach failed false'));
});
