// Text that CSS adds with the `content` property.
import { onceWorthwhile, perQuery } from '../selectors/cache';
import { unquoteCss } from '../selectors/css-parser';
import { attribute, select } from '../selectors/dom';
import { shadowRootsIn } from '../selectors/tree';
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

const sheets = () => [...document.styleSheets, ...document.adoptedStyleSheets];

/**
 * The elements that a `content` rule may apply to, or `null` if that cannot be told. Asking for the style of a
 * pseudo-element is the dearest part of computing a name, and most elements have none.
 */
export const decoratedElements = onceWorthwhile(
  60,
  (): Set<Element> | null => {
    // A shadow tree's rules can reach its host and what is slotted into it.
    if (shadowRootsIn(document).length) return null;
    try {
      const selectors = ['[style*="content" i]'];
      for (const sheet of sheets()) collectSelectors(sheet.cssRules, selectors, false);
      return new Set(select(document, selectors.join()));
    } catch {
      return null;
    }
  },
  () => {
    try {
      return sheets().reduce((price, sheet) => price + sheet.cssRules.length / 4, 0);
    } catch {
      return Infinity;
    }
  },
);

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

const readContent = perQuery((element: Element): GeneratedContent => ({
  before: generatedBy(element, '::before') ?? '',
  instead: generatedBy(element),
  after: generatedBy(element, '::after') ?? '',
}));

export function generatedContent(element: Element): GeneratedContent {
  return decoratedElements(1)?.has(element) === false ? NOTHING : readContent(element);
}
