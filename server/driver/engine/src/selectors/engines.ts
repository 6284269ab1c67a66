// Compiles a selector string: `text=Save >> nth=0` and every other engine that `locator()` takes.
import { elementWithRef } from '../aria/refs';
import { isVisible } from '../aria/visibility';
import type { TextMatch } from '../generated';
import { parseAttributeSelector } from './attribute-parser';
import { byRoleSelector } from './by-role';
import { byAttribute, byLabel, byOwnText, byText, holdersOf, type Finder } from './by-text';
import { byCss } from './css';
import { rootOf } from './dom';
import { natively, rejected, SelectorError } from './error';
import { parseSelector, type SelectorPart } from './selector-parser';
import { combine, keep, keepAmong, nth, search, type Stage } from './stages';
import { verbatimTest } from './text-match';
import { selectDeep } from './tree';
import { byXPath } from './xpath';

const NESTING = new Map<string, Parameters<typeof combine>[0]>([
  ['internal:has', 'has'],
  ['internal:has-not', 'hasNot'],
  ['internal:and', 'and'],
  ['internal:or', 'or'],
  ['internal:chain', 'chain'],
]);

function patternOrSubstring(body: string): TextMatch {
  const end = body.lastIndexOf('/');
  if (body.startsWith('/') && end > 0) return { regex: body.slice(1, end), flags: body.slice(end + 1) };
  return { text: body, exact: false };
}

function textEngine(body: string): Finder {
  if (!/^(["'])[^]*\1$/.test(body)) return byText(patternOrSubstring(body));
  return byOwnText(body.slice(1, -1).replace(/\\([^])/g, '$1'));
}

/** The argument of an `internal:` text engine, where `"text"i` is a substring. */
function internalText(body: string): TextMatch {
  const [, json, suffix] = /^("[^]*")([is]?)$/.exec(body) ?? [];
  return json ? { text: natively(() => String(JSON.parse(json))), exact: suffix !== 'i' } : patternOrSubstring(body);
}

function internalAttribute(body: string): Finder {
  const { name, conditions } = parseAttributeSelector(body);
  const [condition, more] = conditions;
  if (name || !condition || more) throw rejected(`Malformed attribute selector: ${body}`);
  const { value, caseSensitive } = condition;
  const match = typeof value === 'object' ? value : { text: String(value), exact: caseSensitive };
  return byAttribute(attributeNames(condition.name), verbatimTest(match));
}

/** The test-id attribute may be a comma-separated list. */
export function attributeNames(list: string): string[] {
  return list.split(',').map(name => name.trim());
}

function nestedSelector({ engine, body }: SelectorPart): string {
  try {
    const selector: unknown = JSON.parse(body);
    if (typeof selector === 'string') return selector;
  } catch {
    // Reported below.
  }
  throw new SelectorError(`Malformed selector: ${engine}=${body}`);
}

export function byRef(ref: string): Finder {
  return () => [elementWithRef(ref)].filter(element => !!element);
}

function compilePart(part: SelectorPart, selector: string): Stage {
  const { engine, body } = part;
  const nesting = NESTING.get(engine);
  if (nesting) return combine(nesting, compileSelector(nestedSelector(part), true));

  const piercing = /^(text|xpath|id|data-test(?:-?id)?):light$/.exec(engine)?.[1];
  if (piercing) {
    const stage = compilePart({ ...part, engine: piercing }, selector);
    const inOwnTree = (scope: Node) => stage.apply([scope], scope).filter(node => rootOf(node) === rootOf(scope));
    return { ...search(inOwnTree as Finder), retiredEngine: engine };
  }

  switch (engine) {
    case 'css':
    case 'css:light':
      return search(byCss(body, engine === 'css'));
    case 'xpath':
      return search(byXPath(body));
    case 'text':
      return search(textEngine(body));
    case 'id':
    case 'data-testid':
    case 'data-test-id':
    case 'data-test':
      return search(scope => selectDeep(scope, `[${engine}="${CSS.escape(body)}"]`));
    case 'role':
    case 'internal:role':
      return search(byRoleSelector(body, engine !== 'role'));
    case 'nth':
      return nth(Number(body));
    case 'visible':
      return keep(element => isVisible(element) === (body === 'true'));
    case 'aria-ref':
      return search(byRef(body));
    case 'internal:text':
      return search(byText(internalText(body)));
    case 'internal:label':
      return search(byLabel(internalText(body)));
    case 'internal:attr':
    case 'internal:testid':
      return search(internalAttribute(body));
    case 'internal:has-text':
    case 'internal:has-not-text':
      return keepAmong(holdersOf(internalText(body)), engine === 'internal:has-text');
    case 'internal:describe':
      return keep(() => true);
    default:
      throw new SelectorError(`Unknown engine "${engine}" while parsing selector ${selector}`);
  }
}

/** `leads`: no step comes before this selector. */
export function compileSelector(selector: string, leads: boolean): Stage[] {
  return parseSelector(selector).map((part, index) => {
    const stage = compilePart(part, selector);
    if (leads && index === 0 && NESTING.has(part.engine)) {
      throw new SelectorError(`"${part.engine}" selector cannot be first`);
    }
    return { ...stage, captures: part.captures };
  });
}
