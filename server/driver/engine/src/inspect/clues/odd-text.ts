// Finds a text that looks like the wanted one, but is split across elements or has invisible marks in it.
import { isVisible } from '../../aria/visibility';
import { isField } from '../../elements/native';
import type { TextMatch } from '../../generated';
import { childElements, firstChild, isElement, isText, nextSibling, shadowOf } from '../../selectors/dom';
import { audibleText, isSilent } from '../../selectors/element-text';
import { escapeRegex, normalizedTest, normalizeWhiteSpace } from '../../selectors/text-match';
import { meaningfulRole } from '../candidates';
import { literalOf } from '../diagnosis/mend-text';
import { listOf, quote, quoteInFull } from '../diagnosis/wording';
import { ancestorsOf } from '../search';
import { maskDisplayed } from '../secrets';
import type { Lead, Sought } from './sought';

const MARKS = /[\p{Cf}\ufe00-\ufe0f]/gu;
const GAP = String.raw`[\s\p{Cf}\ufe00-\ufe0f]*`;
const LONGEST = 200;
const MOST_SCOPES = 50;
const MOST_PIECES = 4;

export function oddText(sought: Sought): Lead | undefined {
  const { gap, matches, situation } = sought;
  const { matcher = '', expected } = situation.expectation ?? {};
  const [element, another] = matches;
  if (element && !another && typeof expected === 'string' && /^to(Have|Contain)(Text|Value)$/.test(matcher)) {
    return inExpected(element, { text: expected, exact: matcher !== 'toContainText' }, matcher === 'toHaveValue');
  }
  if (!gap?.words || !/^(role|text|label|hasText|has|selector)$/.test(gap.step.kind)) return undefined;

  const { words, role, scopes, step } = gap;
  const pattern = loosePattern(literalOf(words).text);
  const roots = scopes.flatMap(scope => (isElement(scope) ? [scope] : childElements(scope)));
  const holders = pattern ? roots.filter(root => pattern.test(audibleText(root))).slice(0, MOST_SCOPES) : [];
  const holder = holders.flatMap(root => innermost(root, pattern as RegExp)).find(isVisible);
  const hasRole = (at: Element) => meaningfulRole(at) === role;
  if (!holder || !pattern || (role && ![holder, ...ancestorsOf(holder)].some(hasRole))) return undefined;
  // A name has its own rules for the spaces between elements.
  const maySplit = step.kind !== 'role' && step.kind !== 'label';
  return marked(holder, audibleText(holder), words) ?? (maySplit ? split(holder, pattern, words) : undefined);
}

function inExpected(element: Element, wanted: { text: string; exact: boolean }, isValue: boolean): Lead | undefined {
  if (isValue)
    return isField(element) && !element.matches('[type=password]') ? marked(element, element.value, wanted) : undefined;
  const text = audibleText(element);
  const pattern = loosePattern(wanted.text);
  const [found] = pattern?.exec(text) ?? [];
  const isAll = !wanted.exact || found?.trim() === text.trim();
  return marked(element, text, wanted) ?? (pattern && found && isAll ? split(element, pattern, wanted) : undefined);
}

/** Finds the letters of the text, whatever spaces and marks are among them. */
function loosePattern(text: string): RegExp | undefined {
  const letters = [...text.replace(MARKS, '').replace(/\s/g, '')];
  return letters.length > 1 && letters.length < LONGEST
    ? new RegExp(letters.map(escapeRegex).join(GAP), 'iu')
    : undefined;
}

function innermost(root: Element, pattern: RegExp): Element[] {
  const found: Element[] = [];
  const pending = [root];
  for (let element = pending.pop(); element && found.length < MOST_SCOPES; element = pending.pop()) {
    const shadow = shadowOf(element);
    const children = [...childElements(element), ...(shadow ? childElements(shadow) : [])];
    const holders = children.filter(child => pattern.test(audibleText(child)) && !isSilent(child));
    if (holders.length) pending.push(...holders.slice(0, MOST_SCOPES).reverse());
    else found.push(element);
  }
  return found;
}

function marked(element: Element, actual: string, wanted: TextMatch): Lead | undefined {
  const isPattern = 'regex' in wanted;
  // A pattern is tried on the text as it is, where a no-break space is no space.
  const plain = (text: string) => text.replace(MARKS, '').replace(/[^\S\n\t]/g, ' ');
  const unmarked = isPattern ? wanted : { ...wanted, text: plain(wanted.text) };
  if (normalizedTest(wanted)(actual) || !normalizedTest(unmarked)(plain(actual))) return undefined;

  const shown = maskDisplayed(isPattern ? actual.trim() : normalizeWhiteSpace(actual), element);
  const text =
    plain(shown) === shown
      ? `The wanted text has an invisible mark in it, which the page's has not: ${quoteInFull(literalOf(wanted).text)}.`
      : `The text on the page has an invisible mark in it: ${quoteInFull(shown)}.`;
  return { kind: 'oddText', text, element };
}

function split(holder: Element, pattern: RegExp, wanted: TextMatch): Lead | undefined {
  const texts = textsIn(holder);
  const whole = texts.join('');
  const found = pattern.exec(whole);
  if (!found) return undefined;
  let offset = 0;
  const pieces = texts
    .map(text => {
      const start = (offset += text.length) - text.length;
      return normalizeWhiteSpace(
        text.slice(Math.max(0, found.index - start), Math.max(0, found.index + found[0].length - start)),
      );
    })
    .filter(Boolean);
  // The split must be what is wrong: the pieces are the wanted words, and only what is between them differs.
  const asWritten = new RegExp(`^${pieces.map(escapeRegex).join(' ?')}$`, 'i');
  const written = normalizeWhiteSpace(literalOf(wanted).text);
  const joined = normalizeWhiteSpace(found[0]);
  if (pieces.length < 2 || !asWritten.test(written) || joined.toLowerCase() === written.toLowerCase()) return undefined;

  const listed = pieces.length > MOST_PIECES ? [...pieces.slice(0, MOST_PIECES).map(quote), 'more'] : pieces.map(quote);
  const text = `The text is split across elements, as ${listOf(listed)}, which together read ${quoteInFull(joined)}.`;
  return { kind: 'oddText', text: maskDisplayed(text, holder), element: holder };
}

/** The runs of text in it, in order. */
function textsIn(parent: Node, texts: string[] = []): string[] {
  for (let child = firstChild(parent); child; child = nextSibling(child)) {
    if (isText(child)) texts.push(child.data);
    else if (isElement(child) && !isSilent(child)) textsIn(child, texts);
  }
  const shadow = isElement(parent) && shadowOf(parent);
  return shadow ? textsIn(shadow, texts) : texts;
}
