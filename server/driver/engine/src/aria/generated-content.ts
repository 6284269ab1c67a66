// Text that CSS adds with the `content` property.
import { onceWorthwhile, perElement, perQuery } from '../selectors/cache';
import { unquoteCss } from '../selectors/css-parser';
import {
  attribute,
  childElements,
  hasAttribute,
  hasAttributes,
  hostOf,
  matches,
  rootOf,
  select,
  shadowOf,
  slotOf,
} from '../selectors/dom';
import { hasShadowTrees, possibleClosedHosts } from '../selectors/tree';
import { styleOf } from './visibility';

const STRING = String.raw`"(?:\\[^]|[^"\\])*"`;
const TOKEN = new RegExp(String.raw`${STRING}|[\w-]+\((?:${STRING}|[^)"])*\)|\S`, 'g');
const NO_CONTENT = new Set(['', 'none', 'normal', 'initial', 'unset', 'revert']);

/** Adds the selector of each rule that sets `content`. Throws for a sheet that cannot be read or understood. */
function collectSelectors(rules: CSSRuleList, selectors: string[], nested: boolean): void {
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index] as Partial<CSSStyleRule & CSSImportRule>;
    if (rule.style && !NO_CONTENT.has(rule.style.getPropertyValue('content'))) {
      if (nested || !rule.selectorText) throw new Error('Not a top-level style rule');
      selectors.push(rule.selectorText.replace(/::(?:before|after)(?=,|$)/g, ':is(*)'));
    }
    const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
    if (inner?.length) collectSelectors(inner, selectors, nested || !!rule.style || rule instanceof CSSScopeRule);
  }
}

/** A selector for what a tree's rules may give `content` to, or `null` if that cannot be told. */
type ContentSelector = string | null;

const INLINE_CONTENT = '[style*="content" i]';
/** Rules for elements of another tree, and rules that `matches` would read otherwise. */
const CROSSES_TREES = /::(?:slotted|part)|:scope|&/;
/** A `<style>` in a shadow tree serves a few elements. Beyond this many rules, to ask each of those costs less. */
const MAX_UNSHARED_RULES = 8;
/** An icon font has a rule for each icon, and to match them all costs more than a style does. */
const MAX_SELECTOR_LENGTH = 1000;

/** Each selector comes after a comma. */
function selectorsOfSheet(sheet: CSSStyleSheet, maxRules = Infinity): ContentSelector {
  try {
    const selectors = [''];
    const rules = sheet.cssRules;
    if (rules.length > maxRules) return null;
    collectSelectors(rules, selectors, false);
    return selectors.join();
  } catch {
    return null;
  }
}

const selectorsOfAdopted = perQuery((sheet: CSSStyleSheet) => selectorsOfSheet(sheet));

function selectorOfTree({ styleSheets, adoptedStyleSheets }: DocumentOrShadowRoot, maxRules?: number): ContentSelector {
  const lists: ContentSelector[] = [INLINE_CONTENT];
  // The iterators of these two lists are several times slower than an index.
  for (let index = styleSheets.length - 1; index >= 0; index--) {
    lists.push(selectorsOfSheet(styleSheets.item(index) as CSSStyleSheet, maxRules));
  }
  for (let index = adoptedStyleSheets.length - 1; index >= 0; index--) {
    lists.push(selectorsOfAdopted(adoptedStyleSheets[index] as CSSStyleSheet));
  }
  return lists.includes(null) ? null : lists.join('');
}

/** The rules of a closed shadow tree cannot be read, and they reach its host and what is slotted into it. */
const reachedByClosedTrees = perQuery<null, Set<Element>>(
  () => new Set(possibleClosedHosts().flatMap(host => [host, ...childElements(host)])),
);

/**
 * The elements that the document's rules or unseen ones may give `content` to, or `null` if that cannot be told. Asking
 * for the style of a pseudo-element is the dearest part of computing a name, and most elements have none.
 */
export const decoratedElements = onceWorthwhile(
  60,
  (): Set<Element> | null => {
    const css = selectorOfTree(document);
    try {
      return css === null ? null : new Set([...select(document, css), ...reachedByClosedTrees(null)]);
    } catch {
      return null;
    }
  },
  () => {
    try {
      const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
      return sheets.reduce((price, sheet) => price + sheet.cssRules.length / 4, 0);
    } catch {
      // A sheet from another origin cannot be read, but those of shadow trees still can.
      return hasShadowTrees() ? 0 : Infinity;
    }
  },
);

const selectorOfShadow = perQuery((root: ShadowRoot): ContentSelector => {
  const css = selectorOfTree(root, MAX_UNSHARED_RULES);
  return css === null || css.length > MAX_SELECTOR_LENGTH || CROSSES_TREES.test(css) ? null : css;
});

/** Rules reach an element from its own tree, from its shadow tree, through its slots and through its `part`. */
function mayHaveContent(element: Element): boolean {
  const decorated = decoratedElements(1);
  if (decorated === undefined) return true;
  if (!hasShadowTrees()) return decorated?.has(element) ?? true;
  if (reachedByClosedTrees(null).has(element)) return true;
  const shadow = shadowOf(element);
  if (shadow && (selectorOfShadow(shadow)?.includes(':host') ?? true)) return true;
  for (let slot = slotOf(element); slot; slot = slotOf(slot)) {
    if (selectorOfShadow(rootOf(slot) as ShadowRoot) === null) return true;
  }
  const root = rootOf(element);
  if (!hostOf(root)) return decorated?.has(element) ?? true;
  const css = selectorOfShadow(root as ShadowRoot);
  if (css === null) return true;
  // With no rule, only an attribute can ask for content.
  return (
    (css !== INLINE_CONTENT || hasAttributes(element)) && (hasAttribute(element, 'part') || mayMatch(element, css))
  );
}

function mayMatch(element: Element, css: string): boolean {
  try {
    return matches(element, css);
  } catch {
    return true;
  }
}

/** The text of a computed `content` value, if it is all text. What follows a slash stands in for what precedes it. */
function textOfContent(content: string, element: Element, needsAlternative: boolean): string | null {
  if (NO_CONTENT.has(content)) return null;
  const tokens: string[] = content.match(TOKEN) ?? [];
  const slash = tokens.indexOf('/');
  if (slash < 0 && needsAlternative) return null;
  let text = '';
  for (const token of tokens.slice(slash + 1)) {
    if (token.startsWith('"')) text += unquoteCss(token);
    else if (token.startsWith('attr(')) text += attribute(element, token.slice(5, -1)) ?? '';
    else return null;
  }
  return text;
}

function generatedBy(element: Element, pseudo?: string): string | null {
  const style = pseudo ? getComputedStyle(element, pseudo) : styleOf(element);
  const text = textOfContent(style.content, element, !pseudo);
  if (text === null || style.display === 'none' || style.visibility === 'hidden') return null;
  return pseudo && style.display !== 'inline' ? ` ${text} ` : text;
}

export interface GeneratedContent {
  before: string;
  /** Replaces the element's children, unless it is `null`. */
  instead: string | null;
  after: string;
}

const NOTHING: GeneratedContent = { before: '', instead: null, after: '' };

export const generatedContent = perElement((element): GeneratedContent => {
  if (!mayHaveContent(element)) return NOTHING;
  return {
    before: generatedBy(element, '::before') ?? '',
    instead: generatedBy(element),
    after: generatedBy(element, '::after') ?? '',
  };
});
