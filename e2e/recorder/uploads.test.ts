// A recorded upload replays with the same files, or says that it cannot.
import assert from 'node:assert/strict';
import { after, type TestContext, test } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { linesOf, Person } from './person';

const PAGE = `<input type=file aria-label=File><input type=file aria-label=Folder webkitdirectory>
  <script>
    const describe = async file => [file.webkitRelativePath || file.name, file.size, await file.slice(0, 5).text()].join(' ');
    onchange = async ({ target }) => {
      const files = await Promise.all([...target.files].map(describe));
      document.body.append(Object.assign(document.createElement('p'), { textContent: files.sort().join(', ') }));
    };
  </script>`;

const site = await startSite({ after }, { '/': PAGE });
const { server } = await startServer({ after }, [], { cwd: await makeFolder({ after }) });

/** Gives the step's call, and a function that replays the recording and tells what the page was given. */
async function recordUpload(t: TestContext, label: string, contents: Record<string, string>) {
  const files = Object.entries(contents).map(([name, text]) => ({ name, mimeType: 'text/plain', base64: btoa(text) }));
  const person = await Person.open(t, server.url, site.origin, '/');
  const steps = await person.record(async () => {
    await person.click(`[aria-label=${label}]`);
    await person.answer({ files });
    await person.see('p');
  });
  const code = steps.map(step => step.code).join('\n');
  return { call: linesOf(steps).at(-1), replay: () => person.console.value(`${code}\nawait page.innerText('p')`) };
}

test('a folder is copied whole, and a second of the same name gets a place of its own', async t => {
  const first = await recordUpload(t, 'Folder', { 'props/a.txt': 'crown', 'props/act 1/b.txt': '' });
  const second = await recordUpload(t, 'Folder', { 'props/c.txt': 'mask' });
  assert.equal(first.call, `getByRole('button', { name: 'Folder' }).setInputFiles('tests/files/props')`);
  assert.equal(await first.replay(), 'props/a.txt 5 crown, props/act 1/b.txt 0');
  assert.equal(await second.replay(), 'props/c.txt 4 mask');
});

test('a large file is copied', async t => {
  const { replay } = await recordUpload(t, 'File', { 'large.txt': 'x'.repeat(21_000_000) });
  assert.equal(await replay(), 'large.txt 21000000 xxxxx');
});

test('a file that is too large to keep is asked for by name, and never replays as an empty one', async t => {
  const { replay } = await recordUpload(t, 'File', { 'huge.txt': 'x'.repeat(53_000_000) });
  await assert.rejects(replay, /tests.files.huge\.txt/);
});
