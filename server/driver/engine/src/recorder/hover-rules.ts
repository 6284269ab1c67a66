// Finds what style sheets are showing only because the pointer is where it is.
import { select } from '../selectors/dom';

type Tree = Document | ShadowRoot;

const HOVER = /(?<!\\):hover/;

/** For each sheet, its revealing selectors as of when it had that many rules. */
const known = new WeakMap<CSSStyleSheet, { length: number; selectors: string[] }>();

/** Opacity is left out: Playwright takes a transparent element for visible, and its click brings the pointer there. */
function reveals({ display, visibility, pointerEvents, maxHeight }: CSSStyleDeclaration): boolean {
  const isSet = (value: string) => value !== '' && !/^(none|0px)$/.test(value);
  return visibility === 'visible' || isSet(display) || isSet(pointerEvents) || isSet(maxHeight);
}

function selectorsIn(rules: CSSRuleList, outer = ''): string[] {
  return Array.from(rules).flatMap(rule => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? selectorsOf(rule.styleSheet) : [];
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
    const own = rule instanceof CSSStyleRule ? rule.selectorText : '&';
    const selector = own === '&' ? outer : own.replace(/(?<!\\)&/g, () => `:is(${outer})`);
    const { style, cssRules } = rule as Partial<CSSStyleRule>;
    const found = HOVER.test(selector) && style && reveals(style) ? [selector] : [];
    return cssRules?.length ? [...found, ...selectorsIn(cssRules, selector)] : found;
  });
}

function selectorsOf(sheet: CSSStyleSheet): string[] {
  let rules: CSSRuleList;
  try {
    rules = sheet.cssRules;
  } catch {
    // A sheet from another origin cannot be read. What it reveals is noticed by its effect.
    return [];
  }
  let entry = known.get(sheet);
  if (entry?.length !== rules.length)
    known.set(sheet, (entry = { length: rules.length, selectors: selectorsIn(rules) }));
  return entry.selectors;
}

export function shownByHover(tree: Tree): Element[] {
  const selectors = [...tree.styleSheets, ...tree.adoptedStyleSheets].flatMap(selectorsOf);
  if (!selectors.length) return [];
  // `:is` forgives a selector that it cannot use. Of a list, only the members with `:hover` count.
  const all = selectors.join();
  const atRest = all.replace(new RegExp(HOVER, 'g'), ':not(*)');
  return select(tree, `:is(${all}):not(:is(${atRest}))`);
}
