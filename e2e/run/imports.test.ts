// Importing the project's files in the console.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Console, makeFolder, refusal, startServer, startSite } from '../server/harness';

const site = await startSite({ after }, { '/': '<h1>Welcome</h1>' });
const parent = await makeFolder(
  { after },
  {
    'outside.ts': 'export const hidden = 1',
    'project/pages/home.ts': `import { expect, type Page } from '@playwright/test';
      import { HEADING } from './words';
      export class Home {
        constructor(readonly page: Page) {}
        async heading(): Promise<string> {
          await expect(this.page.locator(HEADING)).toBeVisible();
          return this.page.locator(HEADING).innerText();
        }
      }`,
    'project/pages/words.ts': "export const HEADING = 'h1'",
    'project/outer.ts': "export { version as default } from './inner'",
    'project/inner.ts': 'export const version = 1',
    'project/broken.ts': 'export const fine = 1;\nconst = 2;',
    'project/fixtures.ts': `import { test as base } from '@playwright/test';
      import { Home } from './pages/home';
      export const test = base.extend({ home: ({ page }, use) => use(new Home(page)) });`,
  },
);
const project = join(parent, 'project');
const { client } = await startServer({ after }, ['about:blank'], { cwd: project });

test('a page object works on the page, and so do the fixtures that give it', async t => {
  const session = await Console.open(t, client, site.origin);
  await session.run("import { Home } from './pages/home'");
  assert.equal(await session.value('new Home(page).heading()'), 'Welcome');
  assert.equal(await session.value("require('./pages/home').Home === Home"), true);
  await session.run(
    "import { test } from './fixtures'; let seen; test('a', async ({ home }) => { seen = await home.heading() })",
  );
  assert.equal(await session.value('seen'), 'Welcome');
});

test('an edit shows at the next import, however deep the file is', async t => {
  const session = await Console.open(t, client);
  assert.equal(await session.value("import version from './outer'; version"), 1);
  await writeFile(join(project, 'inner.ts'), 'export const version = 2');
  assert.equal(await session.value("import version from './outer'; version"), 2);
  assert.equal(await session.value("(await import('./outer')).default"), 2);
});

test('what cannot be imported is named', async t => {
  const session = await Console.open(t, client);
  const messageOf = async (code: string, ...codes: string[]) => (await refusal(session.run(code), ...codes)).message;
  assert.match(await messageOf("import './broken'", 'SCRIPT_ERROR'), /broken\.ts.*2/);
  assert.match(await messageOf("import './missing'", 'SCRIPT_ERROR'), /\.\/missing/);
  assert.match(await messageOf("import 'lodash'", 'NOT_SUPPORTED'), /lodash/);
  assert.match(await messageOf("import '../outside'", 'NOT_ALLOWED'), /outside/);
});
