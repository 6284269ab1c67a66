// The ways to describe one element by itself, best first. None is checked against the page here.
import { traceName } from '../aria/name';
import { isPresentational, roleOf } from '../aria/role';
import { isTextField } from '../elements/native';
import { shareTestIdAttribute } from '../flutter';
import type { Step, TextMatch } from '../generated';
import { labelTexts } from '../selectors/by-text';
import { perQuery } from '../selectors/cache';
import { attribute, matches, tagOf } from '../selectors/dom';
import { fullText, ownTexts } from '../selectors/element-text';
import { attributeNames } from '../selectors/engines';
import { escapeRegex, normalizeWhiteSpace } from '../selectors/text-match';
import { withoutCount } from './counts';
import { durablePart, isDescriptiveClass, isVolatile, looksGenerated } from './durable';
import { MASK, maskDisplayed } from './secrets';

export type Strategy = 'role' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';

export const DEFAULT_ORDER: Strategy[] = ['role', 'label', 'placeholder', 'text', 'testId', 'altText', 'title'];

/** What teams use as test ids, whether or not they have told Playwright. */
export const TEST_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-qa', 'data-cy', 'data-automation-id'];

const LONGEST_TEXT = 80;
const EXCERPT_LENGTH = 50;

/** Cuts a long text at a word. */
export function excerpt(text: string): string {
  return text.length <= LONGEST_TEXT ? text : text.slice(0, EXCERPT_LENGTH).replace(/\s+\S*$|[\ud800-\udbff]$/, '');
}

/** The part that will last, then the whole, then the whole exactly. */
export function matchesFor(whole: string | null | undefined): TextMatch[] {
  if (!whole?.trim()) return [];
  const text = maskDisplayed(whole);
  const isPartial = text.length > LONGEST_TEXT || text.includes(MASK);
  const part = excerpt(isVolatile(text) ? durablePart(text) : text);
  const loose = part && part !== text ? [{ text: part, exact: false }] : [];
  return isPartial ? loose : [...loose, ...[false, true].map(exact => ({ text, exact }))];
}

/** As `matchesFor`, but first without a count. The pattern tells "Cart 3" from "Add to cart". */
function matchesOn(element: Element, text: string): TextMatch[] {
  const words = withoutCount(text, element);
  if (!words || isVolatile(words) || maskDisplayed(text) !== text) return matchesFor(text);
  const regex = text.startsWith(words) ? `^${escapeRegex(words)}` : `${escapeRegex(words)}$`;
  return [{ text: words, exact: false }, { regex, flags: '' }, ...[false, true].map(exact => ({ text, exact }))];
}

export const textOf = (element: Element) => normalizeWhiteSpace(fullText(element));

export const hasOwnText = (element: Element) =>
  !/^(body|textarea)$/.test(tagOf(element)) && ownTexts(element).some(text => text.trim());

export function meaningfulRole(element: Element): string | undefined {
  const role = roleOf(element);
  return role && role !== 'generic' && !isPresentational(role) ? role : undefined;
}

/** The name, with a mask for whatever has been typed into the fields that are a part of it. */
const nameLessValues = perQuery((element: Element): string => {
  const sources = new Set<Element>();
  const name = traceName(element, false, sources);
  return [...sources]
    .filter(isTextField)
    .filter(field => field !== element && !/^(checkbox|radio|button|submit|reset|image)$/.test(field.type))
    .map(field => normalizeWhiteSpace(field.value))
    .sort((a, b) => b.length - a.length)
    .reduce((text, value) => (value ? text.replaceAll(value, MASK) : text), name);
});

export function stepsBy(strategy: Strategy, element: Element, testIdAttribute: string): Step[] {
  switch (strategy) {
    case 'role': {
      const role = meaningfulRole(element);
      return role ? matchesOn(element, nameLessValues(element)).map(name => ({ kind: 'role', role, name })) : [];
    }
    case 'label': {
      // A label around a <select> takes in the text of every option.
      const content = matches(element, 'select, textarea') && textOf(element);
      return labelTexts(element)
        .map(normalizeWhiteSpace)
        .flatMap(text => matchesFor(content ? text.replace(content, MASK) : text))
        .map(match => ({ kind: 'label', match }));
    }
    case 'text':
      // A container's text is its children's run together, which makes a poor and brittle locator.
      return hasOwnText(element) ? matchesOn(element, textOf(element)).map(match => ({ kind: 'text', match })) : [];
    case 'testId':
      shareTestIdAttribute(testIdAttribute);
      return attributeNames(testIdAttribute).flatMap((name): Step[] => {
        const text = attribute(element, name);
        return text ? [{ kind: 'testId', attribute: testIdAttribute, match: { text, exact: true } }] : [];
      });
    default:
      return matchesFor(attribute(element, strategy === 'altText' ? 'alt' : strategy)).map(match => ({
        kind: strategy,
        match,
      }));
  }
}

export function bareRole(element: Element): Step[] {
  const role = meaningfulRole(element);
  return role ? [{ kind: 'role', role }] : [];
}

export const css = (selector: string): Step => ({ kind: 'selector', selector });

export const cssString = (value: string) =>
  `"${value.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, character => CSS.escape(character))}"`;

export const byTag = (element: Element) => css(CSS.escape(tagOf(element)));

export function classSteps(element: Element): Step[] {
  const names = (attribute(element, 'class') ?? '').split(/\s+/).filter(isDescriptiveClass);
  return names.slice(0, 4).map(name => css(`.${name}`));
}

/** By id, or by an attribute that says what the element is for. */
export function identitySteps(element: Element): Step[] {
  const id = attribute(element, 'id');
  const having = (name: string) => {
    const value = attribute(element, name);
    const isFit = value && value.length <= LONGEST_TEXT && !value.split(/[^\w-]+/).some(isHash);
    return isFit ? [`[${name}=${cssString(value)}]`] : [];
  };
  const [name = ''] = looksGenerated((attribute(element, 'name') ?? '').replace(/[[\].]/g, '-')) ? [] : having('name');
  const conditions = [
    name,
    ...(matches(element, '[type=radio], [type=checkbox], option') ? having('value').map(value => name + value) : []),
    ...(matches(element, 'a:not([href="#"])') ? having('href') : []),
    ...sourceFile(element),
  ];
  return [
    ...(id && !looksGenerated(id) ? [`#${id}`] : []),
    ...TEST_ATTRIBUTES.filter(name => name !== 'data-testid').flatMap(having),
    ...[...conditions.filter(Boolean), ...having('type')].map(condition => CSS.escape(tagOf(element)) + condition),
  ].map(css);
}

const isHash = (word: string) => word.length > 5 && /\d/.test(word) && /[a-z]/i.test(word) && looksGenerated(word);

/** The host and the query of a frame's address differ from one environment to the next. */
function sourceFile(element: Element): string[] {
  const source = matches(element, 'iframe, frame') ? attribute(element, 'src') : null;
  const path = source?.replace(/^(https?:)?\/\/[^/]*|[?#][^]*/g, '');
  return path && /^[\w./-]{2,80}$/.test(path) ? [`[src*=${cssString(path)}]`] : [];
}

export const cssSteps = (element: Element) => [...identitySteps(element), ...classSteps(element)];
