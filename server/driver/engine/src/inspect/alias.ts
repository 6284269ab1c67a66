// The locator after `aka` in a strict-mode error. It is ranked as Playwright ranks it, and not as the picker does.
import { isVisible } from '../aria/visibility';
import { isFlutterPage } from '../flutter';
import type { Step } from '../generated';
import { attribute, closestAcrossShadows, matches, parentOrHost, tagOf } from '../selectors/dom';
import { escapeRegex } from '../selectors/text-match';
import { bareRole, byTag, css, cssString, matchesFor, stepsBy, textOf, type Strategy } from './candidates';
import { generateLocator } from './generator';
import { find } from './search';

/** The steps of a locator, each with its cost. */
type Way = { step: Step; cost: number }[];

const COSTS = { testId: 1, role: 100, placeholder: 120, label: 140, altText: 160, text: 180, title: 200 };
const COST = {
  testAttribute: 2,
  frame: 10,
  exact: 5,
  pattern: 250,
  id: 500,
  role: 510,
  field: 520,
  tag: 530,
  nth: 1e4,
};
const MAX_INDEX = 5;
const MAX_ELEMENTS = 5000;
const SHORT_TEXT = 30;
const CONTROLS = 'a, button, input, select, [role=button], [role=checkbox], [role=link], [role=radio]';

/** An earlier step counts for more, so that a short way wins. */
const weigh = (way: Way) => way.reduce((sum, { cost }, index) => sum + cost * (way.length - index), 0);
const byWeight = (ways: Way[]) => ways.sort((a, b) => weigh(a) - weigh(b));
const stepsOf = (way: Way) => way.map(({ step }) => step);
const at = (index: number): Way => [{ step: { kind: 'nth', index }, cost: COST.nth }];

/** The text without a number at its start or its end, and cut short. They cost less than the whole. */
function shortForms(text: string): { text: string; cost: number }[] {
  const start = text.length > SHORT_TEXT ? text.slice(0, SHORT_TEXT).replace(/\s*\S*$/, '') : text;
  const forms = [
    { text: text.replace(/^[\d.,]+\s+/, ''), cost: -2 },
    { text: text.replace(/\s+[\d.,]+$/, ''), cost: -2 },
    { text: start, cost: -1 },
  ];
  return forms.filter(form => form.text && form.text !== text);
}

/** A step that matches a text comes in its short forms too, and costs more if it is exact. */
function inEachForm(step: Step, cost: number): Way {
  const key = step.kind === 'role' ? 'name' : 'match';
  const match = step.kind === 'role' ? step.name : 'match' in step ? step.match : undefined;
  if (!match || 'regex' in match || step.kind === 'testId') return [{ step, cost }];
  if (match.exact) return [{ step, cost: cost + COST.exact }];
  const forms = [...shortForms(match.text), { text: match.text, cost: 0 }];
  return forms.map(form => ({ step: { ...step, [key]: { ...match, text: form.text } }, cost: cost + form.cost }));
}

function byStrategies(element: Element, strategies: Strategy[]): Way[] {
  return strategies
    .flatMap(strategy => stepsBy(strategy, element, 'data-testid').flatMap(step => inEachForm(step, COSTS[strategy])))
    .map(only => [only]);
}

/** As a hash does, it changes often between letters and digits. */
function looksRandom(id: string): boolean {
  const runs = id.replace(/[-_]/g, '').match(/[A-Z]+[a-z]*|[a-z]+|\d+|[^a-zA-Z\d]+/g) ?? [];
  return runs.length - 1 >= id.length / 4;
}

function byMarkup(element: Element): Way[] {
  const ways: Way[] = [[{ step: byTag(element), cost: COST.tag }]];
  const add = (tag: string, names: string[], cost: number) => {
    for (const name of names) {
      const value = attribute(element, name);
      if (value) ways.push([{ step: css(`${tag}[${name}=${cssString(value)}]`), cost }]);
    }
  };
  const id = attribute(element, 'id') ?? '';
  if (id && !looksRandom(id)) {
    if (/^[a-z][\w-]+$/i.test(id)) ways.push([{ step: css(`#${id}`), cost: COST.id }]);
    else add('', ['id'], COST.id);
  }
  add('', ['data-test-id', 'data-test'], COST.testAttribute);
  if (matches(element, 'iframe, frame')) add(tagOf(element), ['name', 'title'], COST.frame);
  if (matches(element, 'button, fieldset, form, input, output, select, textarea')) {
    add(tagOf(element), matches(element, 'input') ? ['name', 'type'] : ['name'], COST.field);
  }
  return [...ways, ...bareRole(element).map(step => [{ step, cost: COST.role }])];
}

/** Its role or its tag, filtered by its text. */
function byContent(element: Element, isTarget: boolean): Way[] {
  if (matches(element, 'select')) return [];
  const texts = matchesFor(textOf(element));
  const filters = texts.flatMap((match): Way => {
    if ('regex' in match || !match.exact) return inEachForm({ kind: 'hasText', match }, COSTS.text);
    const pattern = { regex: `^${escapeRegex(match.text)}$`, flags: '' };
    return isTarget ? [{ step: { kind: 'hasText', match: pattern }, cost: COST.pattern }] : [];
  });
  const kinds = [
    { step: byTag(element), cost: COST.tag },
    ...bareRole(element).map(step => ({ step, cost: COST.role })),
  ];
  const filtered = kinds.flatMap(kind => filters.map(filter => [kind, filter]));
  if (!isTarget) return filtered;
  const direct = texts.flatMap(match => inEachForm({ kind: 'text', match }, COSTS.text));
  return [...filtered, ...direct.map(only => [only])];
}

function describe(element: Element, { isTarget = false, withText = true }): Way[] {
  const hasOwnName = matches(element, '[aria-label], [aria-labelledby]');
  const named = byStrategies(element, ['testId', 'placeholder', 'label']);
  if (withText || hasOwnName) named.push(...byStrategies(element, ['role']));
  const worded = withText ? [...byStrategies(element, ['altText', 'title']), ...byContent(element, isTarget)] : [];
  const ways = byWeight([...named, ...worded, ...byMarkup(element)]);
  // Nothing after one that is enough by itself can be lighter.
  const fitting = [];
  for (const way of ways) {
    const found = find(stepsOf(way));
    if (found.includes(element)) fitting.push(way);
    if (found.length === 1 && found[0] === element) break;
  }
  return fitting;
}

/** The way, with an index if others match too. There is none if too many come first. */
function singledOut(way: Way, element: Element, found = find(stepsOf(way))): Way[] {
  const index = found.indexOf(element);
  if (index < 0 || index > MAX_INDEX) return [];
  return [found.length === 1 ? way : [...way, ...at(index)]];
}

function hasText(way: Way): boolean {
  return way.some(({ step }) => (step.kind === 'role' ? step.name : /^(text|hasText|altText|title)$/.test(step.kind)));
}

/** Through the nearest ancestors that leave out every other match, or some of those that come first. */
function throughAncestors(way: Way, element: Element): Way[] {
  const everywhere = find(stepsOf(way));
  const index = everywhere.indexOf(element);
  const ways: Way[] = [];
  if (everywhere.length === 1 || index > MAX_INDEX) return ways;
  for (let ancestor = parentOrHost(element); ancestor; ancestor = parentOrHost(ancestor)) {
    const scope = ancestor;
    const inside = find(stepsOf(way), scope);
    if (inside.length > MAX_INDEX || (inside.length > 1 && inside.indexOf(element) === index)) break;
    const [anchor] = byWeight(describe(scope, { withText: !hasText(way) }).flatMap(each => singledOut(each, scope)));
    if (anchor) ways.push(...singledOut(way, element, inside).map(rest => [...anchor, ...rest]));
  }
  return ways;
}

/** Two selectors in a row are written as one. */
function join(steps: Step[]): Step[] {
  const joined: Step[] = [];
  for (const step of steps) {
    const last = joined.at(-1);
    if (last?.kind === 'selector' && step.kind === 'selector') {
      joined[joined.length - 1] = css(`${last.selector} ${step.selector}`);
    } else joined.push(step);
  }
  return joined;
}

/** Call it within a query. */
export function aliasOf(match: Element): Step[] {
  if (match === document.documentElement) return [byTag(match)];
  const control = matches(match, 'input, select, textarea') ? null : closestAcrossShadows(match, CONTROLS);
  const element = control && isVisible(control) ? control : match;
  // Only the picker knows how to name what a Flutter app shows, and it is quicker on a large page.
  const isForPicker = isFlutterPage() || find([css('*')]).length > MAX_ELEMENTS;
  const ways = isForPicker ? [] : describe(element, { isTarget: true });
  const [best] = byWeight(ways.flatMap(way => [...singledOut(way, element), ...throughAncestors(way, element)]));
  return best ? join(stepsOf(best)) : generateLocator(match, { preferTestId: true });
}
