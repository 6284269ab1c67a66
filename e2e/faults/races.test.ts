// Calls that follow each other more quickly than the browser keeps up.
// Playwright itself loses these races now and then, so they cannot be conformance cases.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startServer } from '../server/harness';
import { startHome } from './support';

const site = await startHome(
  { after },
  {
    '/field': '<input>',
    '/tall': `<body style="height: 4000px"><button style="margin-top: 3000px" onclick="heard.push('click')">Open</button>
      <script>heard = []; onscroll = () => heard.push('scroll')</script>`,
  },
);
const { client } = await startServer({ after }, [site.origin]);

const elsewhere = site.origin.replace('127.0.0.1', 'localhost');
const RACES: Record<string, [code: string, outcome: unknown]> = {
  'history stays in order when each navigation follows the last one’s commit': [
    `await page.goto('${elsewhere}/field', { waitUntil: 'commit' });
    await page.goBack({ waitUntil: 'commit' });
    return page.url()`,
    `${site.origin}/`,
  ],
  'a read sees where the wheel has scrolled to': [
    `await page.goto('/field');
    await page.goto('/tall');
    await page.mouse.move(300, 300);
    await page.mouse.wheel(0, 400);
    return page.evaluate('scrollY')`,
    400,
  ],
  'a page hears of the scroll before the click that needed it': [
    `await page.goto('/field');
    await page.goto('/tall');
    await page.click('button');
    return page.evaluate('heard.join()')`,
    'scroll,click',
  ],
};

for (const [name, [code, outcome]] of Object.entries(RACES)) {
  test(name, async t => {
    // Nobody watches it, since the snapshot after each action would hide a race.
    const { sessionId } = await client.call<{ sessionId: string }>('createSession', { baseUrl: site.origin });
    t.after(() => client.closeSession(sessionId));
    const repeated = `await page.goto('/');
      const ends = new Set();
      for (let round = 0; round < 10; round++) ends.add(await (async () => { ${code} })());
      [...ends]`;
    assert.deepEqual((await client.execute(sessionId, repeated, 30_000)).value, [outcome]);
  });
}
