// The ways to describe one element by itself, best first. None is checked against the page here.
import { nameOf } from '../aria/name';
import { isPresentational, roleOf } from '../aria/role';
import { labelTexts } from '../selectors/by-text';
import { attribute, tagOf } from '../selectors/dom';
import { fullText, ownTexts } from '../selectors/element-text';
import { attributeNames } from '../selectors/engines';
import { normalizeWhiteSpace } from '../selectors/text-match';
import type { Step, TextMatch } from '../steps';

export type Strategy = 'role' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';

export const DEFAULT_ORDER: Strategy[] = ['role', 'label', 'placeholder', 'text', 'altText', 'title', 'testId'];

const LONGEST_TEXT = 80;
const EXCERPT_LENGTH = 50;

/** Loose before exact. A long text is cut at a word, and can then only match loosely. */
function matchesFor(text: string | null | undefined): TextMatch[] {
  if (!text?.trim()) return [];
  if (text.length <= LONGEST_TEXT) return [false, true].map(exact => ({ text, exact }));
  const excerpt = text.slice(0, EXCERPT_LENGTH).replace(/\s+\S*$|[\ud800-\udbff]$/, '');
  return [{ text: excerpt, exact: false }];
}

const textMatchesFor = (element: Element) => matchesFor(normalizeWhiteSpace(fullText(element)));

function meaningfulRole(element: Element): string | undefined {
  const role = roleOf(element);
  return role && role !== 'generic' && !isPresentational(role) ? role : undefined;
}

export function stepsBy(strategy: Strategy, element: Element, testIdAttribute: string): Step[] {
  switch (strategy) {
    case 'role': {
      const role = meaningfulRole(element);
      return role ? matchesFor(nameOf(element)).map(name => ({ kind: 'role', role, name })) : [];
    }
    case 'label':
      return labelTexts(element)
        .flatMap(text => matchesFor(normalizeWhiteSpace(text)))
        .map(match => ({ kind: 'label', match }));
    case 'text':
      // A container's text is its children's run together, which makes a poor and brittle locator.
      if (/^(body|textarea)$/.test(tagOf(element)) || !ownTexts(element).some(text => text.trim())) return [];
      return textMatchesFor(element).map(match => ({ kind: 'text', match }));
    case 'testId':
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

/** A list item or a card: known by its role and the text in it. */
export function roleWithText(element: Element): Step[][] {
  const [match] = nameOf(element) ? [] : textMatchesFor(element);
  return match ? bareRole(element).map(role => [role, { kind: 'hasText', match }]) : [];
}

/** Tells `:r1:`, `ember123` and `css-1x2y3z`, which change from build to build, from names that a person chose. */
export function looksGenerated(name: string): boolean {
  return (
    !/^[a-z][\w-]*$/i.test(name) ||
    /\d{3}|\d[a-z]+\d|[a-z]\d+[a-z]|__\w{5}$|^(css|sc|jsx|svelte|ng|mui|radix|headlessui|ember|react-aria)[-_\d]/i.test(
      name,
    ) ||
    /[A-Z][a-z]?[A-Z][a-z]?[A-Z]/.test(name)
  );
}

const css = (selector: string): Step => ({ kind: 'selector', selector });

export const byTag = (element: Element) => css(CSS.escape(tagOf(element)));

/** By id, form name, input type or class. */
export function cssSteps(element: Element): Step[] {
  const tag = CSS.escape(tagOf(element));
  const stable = (name: string) => (attribute(element, name) ?? '').split(/\s+/).filter(word => !looksGenerated(word));
  return [
    ...stable('id').map(id => `#${id}`),
    ...['name', 'type'].flatMap(name => stable(name).map(value => `${tag}[${name}="${value}"]`)),
    ...stable('class')
      .slice(0, 3)
      .map(name => `.${name}`),
  ].map(css);
}
