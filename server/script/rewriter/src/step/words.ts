// Says in words what a step's code does.
import type * as t from '@babel/types';
import { LOCATOR_METHODS } from '../generated';
import { isEnvironmentRead, valueOf } from '../syntax/scopes';
import {
  bare,
  type Call,
  constantText,
  fieldOf,
  isCall,
  isFunction,
  keyOf,
  methodOf,
  pathOf,
  receiverOf,
  sourceOf,
  walk,
} from '../syntax/tree';
import { type Assertion, assertionOf, isBareFinder, typeOf } from '../syntax/types';
import { excerpt, lookUp } from '../text';

const MAX_ACTIONS = 3;

/** `$it` is the element, `$1` the first value, and `$raw` that value without quotes. */
const ON_ELEMENT: Record<string, string> = {
  ...Object.fromEntries(LOCATOR_METHODS.map(({ name, words }) => [name, words])),
  waitForSelector: 'Wait for $it',
};
const BY_TYPE: Record<string, Record<string, string>> = {
  Page: {
    goto: 'Open $raw',
    goBack: 'Go back',
    goForward: 'Go forward',
    reload: 'Reload the page',
    pause: 'Pause',
    close: 'Close the tab',
    bringToFront: 'Switch tabs',
    title: 'Read the title',
    screenshot: 'Take a screenshot',
    evaluate: 'Run a script in the page',
    setContent: "Set the page's content",
    setViewportSize: 'Resize the window',
    waitForURL: 'Wait for the URL $raw',
    waitForLoadState: 'Wait for the page to load',
    waitForTimeout: 'Wait $raw ms',
    route: 'Handle requests to $raw',
  },
  BrowserContext: {
    newPage: 'Open a new tab',
    route: 'Handle requests to $raw',
    addCookies: 'Add cookies',
    clearCookies: 'Clear the cookies',
  },
  Keyboard: { press: 'Press $raw', type: 'Type $1', insertText: 'Type $1', down: 'Hold $raw', up: 'Release $raw' },
  Mouse: { click: 'Click a point', dblclick: 'Double-click a point', move: 'Move the mouse', wheel: 'Scroll' },
  FileChooser: { setFiles: 'Upload $1' },
};
/** How a subject is said to be, and how it is said not to be. */
const CLAIMS: Record<string, [string, string]> = {
  toContainText: ['contains $1', 'does not contain $1'],
  toContain: ['contains $1', 'does not contain $1'],
  toHaveCount: ['appears $1 times', 'does not appear $1 times'],
  toMatch: ['matches $1', 'does not match $1'],
  toMatchAriaSnapshot: ['matches its snapshot', 'does not match its snapshot'],
  toEqual: ['is $1', 'is not $1'],
  toStrictEqual: ['is $1', 'is not $1'],
  toPass: ['passes', 'does not pass'],
};
const ROLE_NOUNS: Record<string, string> = {
  textbox: 'field',
  searchbox: 'field',
  spinbutton: 'field',
  combobox: 'list',
  listbox: 'list',
  radio: 'radio button',
  img: 'image',
  listitem: 'list item',
  menuitem: 'menu item',
  treeitem: 'tree item',
  columnheader: 'column header',
};

function valueWords(node: t.Node | undefined): string {
  if (!node) return '';
  const value = bare(node);
  const text = constantText(value);
  if (text !== undefined) return `"${excerpt(text)}"`;
  if (isEnvironmentRead(value)) return keyOf(value) ?? excerpt(sourceOf(value));
  if (value.type === 'ArrayExpression')
    return excerpt(value.elements.map(item => valueWords(item ?? undefined)).join(', '), 80) || 'nothing';
  const named = fieldOf(value, 'label') ?? fieldOf(value, 'name') ?? fieldOf(value, 'value');
  if (named) return valueWords(named);
  return typeOf(value) === 'Locator' ? elementWords(value) : excerpt(sourceOf(value));
}

function roleWords([role, options]: t.Node[], name: t.Node | undefined): string {
  const given = constantText(role) ?? 'element';
  const noun = lookUp(ROLE_NOUNS, given) ?? given;
  const label = fieldOf(options, 'name') ?? name;
  return label ? `the ${valueWords(label)} ${noun}` : `the ${noun}`;
}

/** Names an element by the last link of its locator that finds something. */
function elementWords(node: t.Node, filterText?: t.Node): string {
  const call = bare(valueOf(node));
  if (!isCall(call)) return excerpt(sourceOf(node));
  const method = isBareFinder(call) ? pathOf(call.callee) : methodOf(call);
  const [first, second] = call.arguments;
  const receiver = receiverOf(call);
  if (method === 'getByRole') return roleWords(call.arguments, filterText);
  if (method === 'locator' || method === 'describe' || method?.startsWith('getBy'))
    return valueWords(filterText ?? fieldOf(second, 'hasText') ?? first);
  if (!receiver || typeOf(receiver) !== 'Locator') return excerpt(sourceOf(node));
  return elementWords(receiver, filterText ?? fieldOf(first, 'hasText'));
}

function fill(template: string, [first]: t.Node[], element = ''): string {
  const raw = () => excerpt(constantText(first) ?? valueWords(first), 100);
  return template.replace(/\$(it|1|raw)/g, (_, slot) =>
    slot === 'it' ? element : slot === '1' ? valueWords(first) : raw(),
  );
}

function assertionWords({ subject, modifiers, matcher }: Assertion, values: t.Node[]): string {
  const isNegated = modifiers.includes('not');
  const [, verb, rest = ''] = /^to(Be|Have)?(.*)$/.exec(matcher) ?? [];
  const trait = rest.replace(
    /[A-Z][a-z]+|[A-Z]+(?![a-z])/g,
    word => ` ${/[a-z]/.test(word) ? word.toLowerCase() : word}`,
  );
  const shown = values.filter(value => value.type !== 'ObjectExpression' || (verb === 'Be' && !rest));
  const ending = shown.map(value => ` ${valueWords(value)}`).join(' set to');
  const known = lookUp(CLAIMS, matcher)?.[Number(isNegated)];
  const name = typeOf(subject) === 'Page' ? 'the page' : valueWords(subject);
  if (known)
    return `Check that ${name} ${fill(known, values).replace(/^(appears?|does not appear) 1 times$/, '$1 once')}`;
  if (verb === 'Be') return `Check that ${name} is${isNegated ? ' not' : ''}${trait}${ending}`;
  if (verb === 'Have') return `Check that ${name} ${isNegated ? 'does not have' : 'has'} the${trait}${ending}`;
  return `Check that ${name} does${isNegated ? ' not' : ''}${trait}${ending}`;
}

function elementAction(method: string, element: string, values: t.Node[]): string | undefined {
  const [first] = values;
  if (method === 'fill' && constantText(first) === '') return `Clear ${element}`;
  if (method === 'click' && constantText(fieldOf(first, 'button')) === 'right') return `Right-click ${element}`;
  if (method === 'setChecked' && first?.type === 'BooleanLiteral')
    return `${first.value ? 'Check' : 'Uncheck'} ${element}`;
  const template = lookUp(ON_ELEMENT, method);
  return template ? fill(template, values, element) : undefined;
}

function actionWords(call: Call): string | undefined {
  const assertion = assertionOf(call);
  if (assertion) return assertionWords(assertion, call.arguments);
  const receiver = receiverOf(call);
  const method = methodOf(call);
  if (!receiver || !method) return undefined;
  if (pathOf(call.callee) === 'test.step') return fill('$raw', call.arguments);
  const type = typeOf(receiver);
  if (!type || type === 'Locator') return elementAction(method, elementWords(receiver), call.arguments);
  const template = lookUp(lookUp(BY_TYPE, type) ?? {}, method);
  if (template) return fill(template, call.arguments);
  const [selector, ...rest] = call.arguments;
  return type === 'Page' && selector ? elementAction(method, valueWords(selector), rest) : undefined;
}

export function describe(program: t.Program): string {
  const actions: string[] = [];
  walk(program, node => {
    const words = isCall(node) ? actionWords(node) : undefined;
    if (words) actions.push(words);
    return !words && !isFunction(node);
  });
  const [first, ...others] = actions;
  if (!first) return `Run ${excerpt(sourceOf(program.body[0] ?? program).replace(/^await |;$/g, ''))}`;
  if (actions.length > MAX_ACTIONS) return `${first}, and ${others.length} more actions`;
  return [first, ...others.map(words => words.charAt(0).toLowerCase() + words.slice(1))].join(', then ');
}
