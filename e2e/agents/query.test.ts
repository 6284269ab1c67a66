// The agent methods that say what is on the page.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startServer, startSite } from '../server/harness';
import { failure, inPage, openAgent } from './harness';

const site = await startSite(
  { after },
  {
    '/': `<title>Recipes</title><style>#save, iframe { position: absolute; box-sizing: border-box; border: 0 }</style>
    <main><h1>Soup</h1>
      <form aria-label="New"><button type="button">Help</button><label>Name <input value="Leek" required></label><button type="submit">Add</button></form>
      <ul><li>Salt <a href="/">Edit</a></li></ul><button disabled>Print</button><button hidden>Secret door</button>
    </main>
    <button id="save" data-testid="save" data-state="new" style="left: 300px; top: 200px; width: 80px; height: 30px">Save</button>
    <iframe src="{{other}}/frame" title="Ads" style="left: 500px; top: 300px"></iframe>
    <dialog id="sure"><h2>Sure?</h2><button>Yes</button></dialog>`,
    '/frame': `<button style="position: absolute; left: 10px; top: 20px; width: 50px; height: 25px">Buy</button>`,
    '/many': `<script>document.write('<button>One of many</button>'.repeat(5100))</script>`,
    '/deep': `<script>document.write('<section aria-label="Level">Level'.repeat(200) + '<button>Bottom</button>')</script>`,
  },
);
const { server } = await startServer({ after });
const open = (t, path = '/') => openAgent(t, server.url, site.origin + path);
const only = async (agent, selector) => {
  const { elements } = await agent.listElements({ selector });
  assert.equal(elements.length, 1);
  return elements[0];
};
const flat = node => [node, ...node.children.flatMap(flat)];

test('an element has its facts, and bounds in the top page', async t => {
  const agent = await open(t);
  const { id, ...save } = await only(agent, 'key=save');
  assert.deepEqual(save, {
    role: 'button',
    label: 'Save',
    text: 'Save',
    key: 'save',
    type: 'Button',
    attrs: { id: 'save', testid: 'save', state: 'new' },
    bounds: { x: 300, y: 200, width: 80, height: 30 },
    enabled: true,
    visible: true,
  });
  const locator = "getByRole('button', { name: 'Save' })";
  const details = await agent.getElementDetails(id);
  assert.deepEqual({ ...details, locator: details.locator.replace(/^page\./, '') }, { id, ...save, locator });

  const buy = await only(agent, 'text="Buy"');
  assert.deepEqual(buy.bounds, { x: 510, y: 320, width: 50, height: 25 });
  const framed = await agent.getElementDetails(buy.id);
  assert.deepEqual(framed.bounds, buy.bounds);
  assert.equal((await agent.execute(`${framed.locator}.textContent()`)).value, 'Buy');

  const [field, print, door] = await Promise.all(
    ['label="Name"', 'text="Print"', 'text="Secret door"'].map(selector => only(agent, selector)),
  );
  assert.deepEqual([field.role, field.type, field.text, field.key], ['textbox', 'TextField', 'Leek', null]);
  assert.deepEqual([print.enabled, door.visible, door.bounds], [false, false, null]);
});

test('an id is the same in every answer, follows its element, and is never given to another', async t => {
  const agent = await open(t);
  const { id } = await only(agent, 'key=save');
  const isSave = ({ label }) => label === 'Save';
  assert.equal((await agent.getScreenSummary()).elements.find(isSave).id, id);
  assert.equal(flat((await agent.getTreeSnapshot()).root).find(isSave).id, id);
  assert.equal((await agent.waitForElement('key=save')).matchedElementId, id);
  assert.equal((await agent.tap('key=save')).matchedElementId, id);

  await inPage(agent, `save.textContent = 'Moved'; document.body.prepend(save)`);
  assert.equal((await agent.getElementDetails(id)).text, 'Moved');

  await inPage(agent, 'save.replaceWith(save.cloneNode(true))');
  const clone = await only(agent, 'key=save');
  await agent.navigate('/');
  assert.equal(new Set([id, clone.id, (await only(agent, 'key=save')).id]).size, 3);
  for (const gone of [id, clone.id, 'e999999', 'nonsense']) {
    // With no time limit, since it must fail at once.
    const { details } = await failure(agent.tapElement(gone, { timeoutMs: 0 }), 'ELEMENT_NOT_FOUND');
    assert.equal(details.selector, gone);
    await failure(agent.getElementDetails(gone), 'ELEMENT_NOT_FOUND');
  }
});

test('the tree nests what is visible', async t => {
  const agent = await open(t);
  const outline = node => [`${node.role} ${node.label}`.trim(), ...node.children.map(outline)];
  const { root, truncated } = await agent.getTreeSnapshot();
  assert.deepEqual([root.label, truncated], ['Recipes', false]);
  assert.deepEqual(outline(root.children[0]), [
    'main',
    ['heading Soup'],
    ['form New', ['button Help'], ['text Name', ['textbox Name']], ['button Add']],
    ['list', ['listitem Salt Edit', ['link Edit']]],
    ['button Print'],
  ]);
  assert.ok(flat(root).some(({ label }) => label === 'Buy'));
  assert.ok(flat(root).every(node => node.childCount === node.children.length));
  const bare = (await agent.getTreeSnapshot({ includeChildren: false })).root;
  assert.deepEqual([bare.children, bare.childCount], [[], root.childCount]);
});

test('the summary has the title, the main buttons and what can be used, which a modal dialog narrows', async t => {
  const agent = await open(t);
  const summary = await agent.getScreenSummary();
  assert.deepEqual([summary.screenTitle, summary.url, summary.flows], ['Recipes', `${site.origin}/`, []]);
  assert.deepEqual(summary.primaryActions, ['Add', 'Help', 'Save', 'Buy']);
  const lines = summary.elements.map(({ role, label }) => `${role} ${label}`);
  for (const line of ['heading Soup', 'textbox Name', 'link Edit', 'button Buy']) assert.ok(lines.includes(line), line);
  assert.ok(!lines.includes('button Secret door'));

  await inPage(agent, 'sure.showModal()');
  const modal = await agent.getScreenSummary();
  assert.deepEqual(modal.primaryActions, ['Yes']);
  assert.deepEqual(
    modal.elements.map(({ role }) => role),
    ['dialog', 'heading', 'button'],
  );
});

test('answers about a huge page are bounded and say so, but nth reaches all of it', async t => {
  const agent = await open(t, '/many');
  const { elements, truncated } = await agent.listElements();
  assert.deepEqual([elements.length, truncated], [5000, true]);
  const summary = await agent.getScreenSummary();
  assert.deepEqual([summary.elements.length, summary.truncated], [200, true]);
  assert.equal((await agent.listElements({ selector: 'type=Button & nth=5099' })).elements.length, 1);
});

test('a very deep page gives a tree that has all of it', async t => {
  const nodes = flat((await (await open(t, '/deep')).getTreeSnapshot()).root);
  assert.deepEqual([nodes.length, nodes.at(-1).label], [202, 'Bottom']);
});
