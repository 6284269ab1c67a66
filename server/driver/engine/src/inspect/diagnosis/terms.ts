// Takes a locator apart into the single things that it asks for, so that two locators can be compared.
import type { Step, TextMatch } from '../../generated';
import type { RoleStep } from '../../selectors/by-role';
import { parseSelector } from '../../selectors/selector-parser';
import { css, cssString } from '../candidates';
import { outlineOf, TOKEN, unquoted } from './mend-selector';
import { literalOf } from './mend-text';
import { STATE_OPTIONS } from './wording';

export interface Term {
  /**
   * `words` are for a person to read, and an `identifier` is an id, a class, a test id or an attribute's value.
   * A `condition` is a state or a position. What is `opaque`, such as a negation, may hold words of its own.
   */
  kind: 'words' | 'identifier' | 'role' | 'tag' | 'attribute' | 'condition' | 'opaque';
  text: string;
  /** How many links come after its own: 0 for the target, and more for a scope. */
  depth: number;
  match?: TextMatch;
  /** Finds whatever on the page answers to these words or this identifier. */
  probe?: Step;
  /** It picks among like elements by what they hold. */
  isFilter?: boolean;
}

/** The terms that describe one element of a chain. */
type Link = Omit<Term, 'depth'>[];

export const TEXT_ATTRIBUTE = /^(alt|aria-label|placeholder|title|value)$/;
const NEGATION = /\bnot\((?:[^()]|\([^()]*\))*\)/g;

export function termsOf(steps: Step[]): Term[] {
  const links = linksOf(steps);
  return links.flatMap((link, index) => link.map(term => ({ ...term, depth: links.length - 1 - index })));
}

function worded(kind: 'words' | 'identifier', match: TextMatch, probe: Step = { kind: 'text', match }): Link[number] {
  return { kind, text: literalOf(match).text, match, probe };
}

function linksOf(steps: Step[]): Link[] {
  const links: Link[] = [];
  const refine = (terms: Link) => links.push([...(links.pop() ?? []), ...terms]);
  for (const step of steps) {
    if (step.kind === 'selector') links.push(...selectorLinks(step.selector));
    else if (step.kind === 'chain') links.push(...linksOf(step.locator));
    else if (step.kind === 'within') links.unshift(...linksOf(step.locator));
    else if (step.kind === 'role') links.push(roleLink(step));
    else if (step.kind === 'hasNot' || step.kind === 'hasNotText') {
      refine([{ kind: 'opaque', text: JSON.stringify(step) }]);
    } else if (step.kind === 'hasText') refine([{ ...worded('words', step.match), isFilter: true }]);
    else if ('locator' in step) {
      const inner = linksOf(step.locator).flat();
      refine(step.kind === 'has' ? inner.map(term => ({ ...term, isFilter: true })) : inner);
    } else if ('match' in step) links.push([worded(step.kind === 'testId' ? 'identifier' : 'words', step.match, step)]);
    else refine([{ kind: 'condition', text: JSON.stringify(step) }]);
  }
  return links;
}

function roleLink(step: RoleStep): Link {
  const { role, name, description } = step;
  const link: Link = [{ kind: 'role', text: role }];
  if (name) link.push(worded('words', name, { kind: 'role', role, name, includeHidden: true }));
  if (description) link.push({ kind: 'opaque', text: JSON.stringify(description) });
  for (const option of STATE_OPTIONS) {
    if (step[option] != null) link.push({ kind: 'condition', text: `${option}: ${step[option]}` });
  }
  if (step.includeHidden) link.push({ kind: 'condition', text: 'includeHidden' });
  return link;
}

function selectorLinks(selector: string): Link[] {
  // `locator('Sign in')`.
  if (/^\p{Lu}\p{Ll}[\p{L}\d ]*$/u.test(selector)) {
    return [[worded('words', { text: selector, exact: true }, css(selector))]];
  }
  return parseSelector(selector).flatMap(({ engine, body }): Link[] => {
    if (engine === 'css' || engine === 'xpath') return compoundsOf(body).map(compoundLink);
    const match = { text: unquoted(body), exact: engine !== 'text' || unquoted(body) !== body };
    if (engine === 'text' && !body.startsWith('/')) return [[worded('words', match)]];
    if (/^(id|data-test)/.test(engine)) return [[worded('identifier', match, css(`${engine}=${body}`))]];
    return [[{ kind: 'opaque', text: `${engine}=${body}` }]];
  });
}

function compoundsOf(selector: string): string[] {
  const compounds = [...outlineOf(selector).matchAll(/[^\s>+~/]+/g)];
  return compounds.map(({ 0: outline, index }) => selector.slice(index, index + outline.length));
}

function compoundLink(compound: string): Link {
  const link: Link = (compound.match(NEGATION) ?? []).map(text => ({ kind: 'opaque', text }));
  const positive = compound.replace(NEGATION, '');
  for (const { 0: token, index, groups = {} } of positive.matchAll(TOKEN)) {
    const { tag, attribute, value, string } = groups;
    if (tag) link.push({ kind: 'tag', text: tag });
    else if (string) {
      const exact = !/(:(has-)?text\(|,)\s*$/.test(positive.slice(0, index));
      link.push({ ...worded('words', { text: unquoted(string), exact }), isFilter: true });
    } else if (attribute) {
      link.push({ kind: 'attribute', text: attribute });
      if (!value) continue;
      const text = unquoted(value);
      const kind = TEXT_ATTRIBUTE.test(attribute) ? 'words' : 'identifier';
      link.push(worded(kind, { text, exact: true }, css(`[${attribute}=${cssString(text)}]`)));
    } else link.push(worded('identifier', { text: token.slice(1), exact: true }, css(token)));
  }
  // What is left is pseudo-classes, functions and positions.
  for (const text of positive.replace(TOKEN, ' ').match(/[\w-]+/g) ?? []) link.push({ kind: 'condition', text });
  return link;
}
