// Each form of the agent methods' selectors, by the `id` attributes of what it matches.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { quote } from '../../clients/typescript/src';
import { startServer, startSite } from '../server/harness';
import { failure, openAgent } from './harness';

const AWKWARD = `Say "hi" & 'bye' | [x] \\ = 🎭`;
const site = await startSite(
  { after },
  {
    '/': `<h1 id="title">Meal   plan</h1>
    <button id="save" data-testid="save"> <span id="caption">Save</span> </button>
    <button id="save-all" disabled>Save all</button>
    <button id="twin" hidden>Save</button>
    <input id="send" type="submit" value="Send">
    <div id="close" role="button" aria-label="Close">×</div>
    <a id="help" href="/help"><b>Help</b></a>
    <button id="awkward">${AWKWARD}</button>
    <label id="email-label">Email <input id="email" type="email" value="ann@example.com"></label>
    <label id="password-label" for="password">Password</label> <input id="password" type="password">
    <input id="find" type="search" placeholder="Find">
    <textarea id="notes" aria-label="Notes"></textarea>
    <div id="editor" contenteditable aria-label="Story"><p id="story">Once</p></div>
    <input id="vegan" type="checkbox" aria-label="Vegan" checked><input id="spicy" type="checkbox" aria-label="Spicy">
    <select id="size" aria-label="Size"><option id="small">Small</option><option id="large">Large</option></select>
    <ul id="meals">
      <li id="monday" data-date="2025-01-04" data-role="meal" data-type="MealCard"><span id="chicken">Chicken</span> with <i id="garlic">Garlic</i></li>
      <li id="tuesday" date="2025-01-05"><img id="fish" alt="Fish pie" width="9" height="9"></li>
    </ul>
    <p id="split">Two <b>parts</b></p>
    <p id="lines">First<br>Second</p>
    <p id="price">Price: 5<span hidden> dollars</span><style>p { margin: 0 }</style></p>
    <div id="card"><template shadowrootmode="open"><button id="shadowed" data-testid="inner">Deep <slot></slot></button></template>inside</div>
    <iframe src="/near"></iframe><iframe src="{{other}}/far"></iframe>
    <iframe src="/unseen" hidden></iframe>
    <button id="last">Framed no more</button>`,
    '/near': '<button id="near">Framed near</button>',
    '/far': '<button id="far">Framed far</button>',
    '/unseen': '<a href="/" id="unseen">Out of sight</a>',
  },
);
const { server } = await startServer({ after });
const agent = await openAgent({ after }, server.url, site.origin);

const FIELDS = 'email password find notes editor';
const CASES = {
  'key=save': 'save',
  'key="save"': 'save',
  'key=sav': '',
  'key*=sav': 'save',
  'key=inner': 'shadowed',
  'text="Save"': 'save twin',
  "text='Save'": 'save twin',
  'text=Save all': 'save-all',
  'text="  Save "': 'save twin',
  'text="save"': '',
  'text="Meal plan"': 'title',
  'text="Two parts"': 'split',
  'text="First Second"': 'lines',
  'text="Price: 5" & visible=true': 'price',
  'text="Help"': 'help',
  'text="Send"': 'send',
  'text="Deep inside"': 'shadowed',
  'text*="garlic"': 'garlic',
  'text*="chicken with"': 'monday',
  [`text=${quote(AWKWARD)}`]: 'awkward',
  'containsText="Chicken"': 'chicken',
  'role=listItem & containsText="Chicken"': 'monday',
  'role=listItem & containsText="Fish"': 'tuesday',
  'label="Email"': 'email',
  'label="Password"': 'password',
  'label="Close"': 'close',
  'label="Find"': 'find',
  'label="Fish pie"': 'fish',
  'label*="mail"': 'email',
  'role=textField': FIELDS,
  'type=TextField': FIELDS,
  'type=Input': FIELDS,
  'role=textField & label="Password"': 'password',
  'Input[text="ann@example.com"]': 'email',
  'type=password': 'password',
  'type=h1': 'title',
  'role=heading & level=1': 'title',
  'role=link & visible=true': 'help',
  'role=label & text="Chicken"': 'chicken',
  'Text[text="Meal plan"]': 'title',
  'role=listItem': 'monday tuesday',
  'role=listitem': 'monday tuesday',
  'type=ListView': 'meals',
  'Dropdown[text="Small"]': 'size',
  'role=meal': 'monday',
  'type=MealCard': 'monday',
  'type=PrimaryButton': '',
  'IconButton[label="Close"]': 'close',
  'date="2025-01-04"': 'monday',
  'date=2025-01-05': 'tuesday',
  'date*="2025-01"': 'monday tuesday',
  'type=Checkbox & checked=true': 'vegan',
  'type=Checkbox & checked=false': 'spicy',
  'type=Button & enabled=false': 'save-all',
  'type=Button & visible=false': 'twin',
  'Button[text="Save"]': 'save twin',
  'ElevatedButton[text="Send"]': 'send',
  'Button[text="Close"]': 'close',
  'Button[text*="save"][enabled=false]': 'save-all',
  'Button[text*="save" & enabled=false]': 'save-all',
  'type=Button & nth=0': 'save',
  'nth=1 & type=Button': 'save-all',
  'type=Button & nth=99': '',
  'key=save | label="Email"': 'save email',
  'label="Email" | key=save': 'save email',
  'key=save | type=Checkbox & nth=1': 'save spicy',
  'key=save & text="No" | key=inner': 'shadowed',
  'key=save | Button[text="Save"]': 'save twin',
  'text="Framed far"': 'far',
  'text*="Framed" & nth=3': '',
  'text="Out of sight" & visible=true': '',
};

const idsOf = async (filter: object) => (await agent.listElements(filter)).elements.map(({ attrs }) => attrs.id);

test('each selector matches what it says', async () => {
  const found = {};
  for (const selector of Object.keys(CASES)) found[selector] = (await idsOf({ selector })).join(' ');
  assert.deepEqual(found, CASES);
});

test('frames of either site are searched', async () => {
  assert.deepEqual((await idsOf({ selector: 'Button[text*="Framed"]' })).sort(), ['far', 'last', 'near']);
});

test('the filters of listElements must all hold', async () => {
  assert.deepEqual(await idsOf({ role: 'textField' }), FIELDS.split(' '));
  assert.deepEqual(await idsOf({ type: 'Button', text: 'Save' }), ['save', 'twin']);
  assert.deepEqual(await idsOf({ key: 'save' }), ['save']);
  assert.deepEqual(await idsOf({ key: 'save', role: 'link' }), []);
  assert.deepEqual(await idsOf({ selector: 'key=save | label="Email"', role: 'button' }), ['save']);
});

test('the role, type, label and key that an element is listed with find it again', async () => {
  const lost = [];
  for (const { id, role, type, label, key } of (await agent.listElements()).elements) {
    const conditions = Object.entries({ role, type, label, key }).filter(([, value]) => value);
    const selector = conditions.map(([name, value]) => `${name}=${quote(value)}`).join(' & ');
    if (!(await agent.listElements({ selector })).elements.some(each => each.id === id)) lost.push(selector);
  }
  assert.deepEqual(lost, []);
});

test('a bad selector points at the column, in every method that takes one', async () => {
  const columns = {
    '': 1,
    'text="Save': 6,
    'key=': 5,
    'key=a &': 8,
    'key=a && key=b': 8,
    'Button[text="Save"': 19,
    'text="🎭" oops': 10,
    'nth=two': 5,
    '#save': 1,
    'role=button text="Save"': 17,
  };
  for (const [selector, column] of Object.entries(columns)) {
    const { details, message } = await failure(agent.tap(selector), 'INVALID_SELECTOR');
    assert.deepEqual(details, { selector, column });
    assert.equal(message.split('\n').at(-1), `  ${' '.repeat(column - 1)}^`);
  }
  const selector = 'key=';
  for (const request of [
    () => agent.listElements({ selector }),
    () => agent.waitForElement(selector),
    () => agent.waitForNoElement(selector),
    () => agent.scroll('down', { containerSelector: selector }),
    () => agent.drag('key=save', selector),
  ]) {
    await failure(request(), 'INVALID_SELECTOR');
  }
  await failure(agent.tap('key=a | '.repeat(2000)), 'LIMIT_EXCEEDED');
});
