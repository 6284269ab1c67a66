// Finds elements by their text, their label or an attribute.
import { labelledControls, labelsOf } from '../aria/labels';
import type { TextMatch } from '../generated';
import { perQuery } from './cache';
import {
  attribute,
  childElements,
  firstElement,
  isElement,
  parentElement,
  parentOrHost,
  referencedBy,
  tagOf,
} from './dom';
import {
  audibleText,
  expectManyReads,
  fullText,
  hasTextIslands,
  IS_XML,
  isSilent,
  ownTexts,
  shadowText,
} from './element-text';
import { natively } from './error';
import { normalizedTest, normalizeWhiteSpace, screeningTest, type TextTest } from './text-match';
import { selectAny, selectDeep, selectorList, shadowRootsIn } from './tree';

export interface Finder {
  (scope: Node): Element[];
  /**
   * Set if it finds just those of these elements that pass a test, whatever the scope. A scope inside another then has
   * nothing new in it.
   */
  range?: 'descendants' | 'subtree';
}

export type ElementTest = (element: Element) => boolean;

export const withRange = (range: Finder['range'], find: Finder): Finder => Object.assign(find, { range });

export function containsText(match: TextMatch): ElementTest {
  const test = normalizedTest(match);
  return element => test(fullText(element));
}

/** The lower case of Σ depends on the letter after it, so an ancestor's text may fail where the element's passes. */
const isPassedUp = (match: TextMatch) => 'text' in match && !match.exact && !/σ/i.test(match.text);

/** Finds those of some elements that have the text. The set may have their ancestors too. */
export function holdersOf(match: TextMatch): (elements: Element[]) => Set<Element> {
  const contains = containsText(match);
  if (!isPassedUp(match)) return elements => new Set(elements.filter(contains));
  return elements => {
    const holders = new Set<Element>();
    // Last first, so that of nested elements only the innermost are read.
    for (const element of elements.toReversed()) {
      if (holders.has(element) || !contains(element)) continue;
      holders.add(element);
      for (let at = parentOrHost(element); at && !holders.has(at) && !isSilent(at); at = parentOrHost(at))
        holders.add(at);
    }
    return holders;
  };
}

/** Whether the element's text passes `test` and that of none of its `children` does. */
export function isInnermost(element: Element, test: TextTest, children = childElements(element)): boolean {
  if (children.some(child => test(fullText(child))) || isSilent(element) || !test(audibleText(element))) return false;
  const inShadow = shadowText(element);
  return inShadow === undefined || !test(inShadow);
}

/** Passes elements that directly hold exactly this text. */
export function ownsText(text: string): ElementTest {
  const wanted = normalizeWhiteSpace(text);
  return element => {
    if (isSilent(element)) return false;
    const runs = ownTexts(element);
    return runs.length ? runs.some(run => normalizeWhiteSpace(run) === wanted) : !wanted;
  };
}

/** Each level reads all the text below it, so further down only leaves are screened. */
const MAX_SCREENED_DEPTH = 32;

interface Branch {
  element: Element;
  /** Those of its children whose text may hold a match. */
  children: Element[];
}

/** The scope and its descendants, less each branch whose text rules out a match. */
function promisingBranches(scope: Node, screen: TextTest): Branch[] {
  const mayHold = hasTextIslands() ? () => true : screen;
  const branches: Branch[] = [];
  const promising = (elements: Element[], depth = 0) => {
    // An only child has much the same text as its parent, so testing it would rarely rule anything out.
    if (elements.length === 1) return elements;
    return elements.filter(
      element => (depth > MAX_SCREENED_DEPTH && firstElement(element)) || mayHold(audibleText(element)),
    );
  };
  const walk = (tops: Element[]) => {
    const pending = tops.toReversed().map(element => ({ element, depth: 0 }));
    for (let next = pending.pop(); next; next = pending.pop()) {
      const children = promising(childElements(next.element), next.depth);
      branches.push({ element: next.element, children });
      for (const element of children.toReversed()) pending.push({ element, depth: next.depth + 1 });
    }
  };
  if (scope === document) expectManyReads();
  if (!isElement(scope)) walk(promising(childElements(scope)));
  else if (mayHold(audibleText(scope))) walk([scope]);
  for (const root of shadowRootsIn(scope)) walk(promising(childElements(root)));
  return branches;
}

function ancestorsPass(element: Element, scope: Node, test: TextTest): boolean {
  for (let at: Element | null = element; at; at = at === scope ? null : parentElement(at)) {
    if (!test(fullText(at))) return false;
  }
  return true;
}

export function byText(match: TextMatch): Finder {
  const test = normalizedTest(match);
  const mayHold = screeningTest(match);
  const isSubstring = 'text' in match && !match.exact;
  const hasSigma = isSubstring && !isPassedUp(match);
  const exactLength = 'text' in match && match.exact ? normalizeWhiteSpace(match.text).length : 0;
  /** Whether an ancestor's text can only be the same as this one's, or too long. */
  const fillsExactText = (element: Element) =>
    exactLength > 0 && normalizeWhiteSpace(fullText(element)).length >= exactLength;
  return withRange(hasSigma ? undefined : 'subtree', scope => {
    const found: Element[] = [];
    const settled = new Set<Element>();
    // Deepest first: a match, or too much text for one, settles its ancestors, whose long texts then need no reading.
    for (const { element, children } of promisingBranches(scope, mayHold).reverse()) {
      if (children.some(child => settled.has(child))) {
        if (!isSilent(element)) settled.add(element);
      } else if (isInnermost(element, test, children)) {
        found.push(element);
        if (isSubstring ? !hasSigma : exactLength > 0) settled.add(element);
      } else if (fillsExactText(element)) settled.add(element);
    }
    // Playwright does not look inside an ancestor that lacks the substring.
    const mayLack = hasSigma || (isSubstring && hasTextIslands());
    return found.reverse().filter(element => !mayLack || ancestorsPass(element, scope, test));
  });
}

/** `text="…"`, which looks at an element's own text nodes. */
export function byOwnText(text: string): Finder {
  const mayHold = screeningTest({ text, exact: true });
  const accepts = ownsText(text);
  return scope =>
    promisingBranches(scope, mayHold)
      .map(branch => branch.element)
      .filter(accepts);
}

/** The texts that `getByLabel` knows an element by. */
export function labelTexts(element: Element): string[] {
  const references = referencedBy(element, 'aria-labelledby');
  if (references.length) return references.map(fullText);
  const label = attribute(element, 'aria-label');
  if (label?.trim()) return [label];
  // Playwright does not follow a <label> in an XHTML document.
  return IS_XML ? [] : labelsOf(element).map(fullText);
}

const MAY_HAVE_LABEL = selectorList(
  'button input meter output progress select textarea'.split(' '),
  '[aria-labelledby],[aria-label]',
);

/** No selector finds the custom elements that a <label> can be for. */
const hasLabelledCustomElement = perQuery((root: Document) =>
  [...labelledControls(root)].some(control => tagOf(control).includes('-')),
);

export function byLabel(match: TextMatch): Finder {
  const test = normalizedTest(match);
  return withRange('descendants', scope => {
    const candidates = hasLabelledCustomElement(document) ? selectDeep(scope, '*') : selectAny(scope, MAY_HAVE_LABEL);
    return candidates.filter(element => labelTexts(element).some(test));
  });
}

/** Finds elements on which any of the named attributes passes `test`. */
export function byAttribute(names: string[], test: TextTest): Finder {
  const css = names.map(name => `[${CSS.escape(name)}]`).join();
  natively(() => new DocumentFragment().querySelectorAll(css));
  return withRange('descendants', scope =>
    selectDeep(scope, css).filter(element =>
      names.some(name => {
        const value = attribute(element, name);
        return value !== null && test(value);
      }),
    ),
  );
}
