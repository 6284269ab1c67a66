// Finds elements by their text, their label or an attribute.
import { labelsOf } from '../aria/labels';
import type { TextMatch } from '../generated';
import { attribute, childElements, isElement, parentElement, referencedBy } from './dom';
import { audibleText, expectManyReads, fullText, IS_XML, isSilent, ownTexts, shadowText } from './element-text';
import { natively } from './error';
import { normalizedTest, normalizeWhiteSpace, screeningTest, type TextTest } from './text-match';
import { selectAny, selectDeep, selectorList, shadowRootsIn } from './tree';

export type Finder = (scope: Node) => Element[];
export type ElementTest = (element: Element) => boolean;

export function containsText(match: TextMatch): ElementTest {
  const test = normalizedTest(match);
  return element => test(fullText(element));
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

interface Branch {
  element: Element;
  /** Those of its children whose text may hold a match. */
  children: Element[];
}

/** The scope and its descendants, less each branch whose text rules out a match. */
function promisingBranches(scope: Node, mayHold: TextTest): Branch[] {
  const branches: Branch[] = [];
  const promising = (elements: Element[]) => {
    // An only child has much the same text as its parent, so testing it would rarely rule anything out.
    return elements.length === 1 ? elements : elements.filter(element => mayHold(audibleText(element)));
  };
  const walk = (tops: Element[]) => {
    const pending = tops.toReversed();
    for (let element = pending.pop(); element; element = pending.pop()) {
      const children = promising(childElements(element));
      branches.push({ element, children });
      for (const child of children.toReversed()) pending.push(child);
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
  // The lower case of Σ depends on the letter after it, so an ancestor's text may fail where the element's passes.
  // Playwright then does not look inside that ancestor.
  const hasSigma = isSubstring && /σ/i.test(match.text);
  return scope => {
    const found: Element[] = [];
    const aboveMatch = new Set<Element>();
    // Deepest first: what holds a substring passes it on to its ancestors, whose long texts then need no reading.
    for (const { element, children } of promisingBranches(scope, mayHold).reverse()) {
      if (children.some(child => aboveMatch.has(child))) {
        if (!isSilent(element)) aboveMatch.add(element);
      } else if (isInnermost(element, test, children)) {
        found.push(element);
        if (isSubstring && !hasSigma) aboveMatch.add(element);
      }
    }
    return found.reverse().filter(element => !hasSigma || ancestorsPass(element, scope, test));
  };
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

export function byLabel(match: TextMatch): Finder {
  const test = normalizedTest(match);
  return scope => selectAny(scope, MAY_HAVE_LABEL).filter(element => labelTexts(element).some(test));
}

/** Finds elements on which any of the named attributes passes `test`. */
export function byAttribute(names: string[], test: TextTest): Finder {
  const css = names.map(name => `[${CSS.escape(name)}]`).join();
  natively(() => new DocumentFragment().querySelectorAll(css));
  return scope =>
    selectDeep(scope, css).filter(element =>
      names.some(name => {
        const value = attribute(element, name);
        return value !== null && test(value);
      }),
    );
}
