// Prints an element's HTML for a person: indented, cut short, and with its secrets masked.
import { takesText, TEXT_FIELDS } from '../elements/passwords';
import { VOID_TAGS } from '../elements/preview';
import { namesSecret } from '../elements/secret-names';
import type { Pair } from '../generated';
import { perQuery } from '../selectors/cache';
import { attribute, attributesOf, firstChild, isElement, isText, matches, nextSibling } from '../selectors/dom';
import { shadowOf, tagOf, wordSet } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { selectDeep, withAncestors } from '../selectors/tree';
import { isPasswordField, MASK, maskDisplayed } from './secrets';

const LONGEST_HTML = 6000;
const LONGEST_PIECE = 200;
const LONGEST_ATTRIBUTE = 2000;
const LONGEST_LINE = 100;
/** They say what a field is. To mask one that happens to be the password would give it away. */
const DESCRIPTIVE = wordSet('aria-label autocomplete class for id name placeholder role title type');

const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A framework may repeat a field's value in any attribute of the field, or of a component around it. */
const secretFields = perQuery((root: Document) =>
  selectDeep(root, TEXT_FIELDS)
    .filter(takesText)
    .filter(isPasswordField)
    .map(field => ({ values: [field.value, field.defaultValue].filter(Boolean), holders: withAncestors([field]) })),
);

/** Such as the token of a form, in a hidden field or a <meta>. */
const carriesSecret = (element: Element) =>
  isPasswordField(element) ||
  matches(element, '[type=password i]') ||
  (matches(element, 'input[type=hidden i], meta') &&
    namesSecret(['name', 'id'].map(name => attribute(element, name) ?? '')));

export function maskedAttributes(element: Element): Pair[] {
  const secrets = secretFields(document).flatMap(({ values, holders }) => (holders.has(element) ? values : []));
  const masked = (name: string, value: string) => {
    if (value && /^(value|content)$/.test(name) && carriesSecret(element)) return MASK;
    if (DESCRIPTIVE.has(name)) return maskDisplayed(value, element);
    return secrets.reduce((text, secret) => text.replaceAll(secret, MASK), maskDisplayed(value, element));
  };
  return Array.from(attributesOf(element), ({ name, value }) => ({
    name,
    value: cut(masked(name, value), LONGEST_ATTRIBUTE),
  }));
}

export function indentedHtml(element: Element): string {
  let html = '';
  for (const line of linesOf(element, '')) {
    if (html.length > LONGEST_HTML) return `${html}…`;
    html += `${line}\n`;
  }
  return html.trimEnd();
}

function startTag(element: Element): string {
  const print = ({ name, value }: Pair) =>
    value ? ` ${name}="${escaped(cut(value, LONGEST_PIECE)).replaceAll('"', '&quot;')}"` : ` ${name}`;
  return `<${tagOf(element)}${maskedAttributes(element).map(print).join('')}>`;
}

function* linesOf(element: Element, indent: string): Generator<string> {
  const [start, end] = [indent + startTag(element), `</${tagOf(element)}>`];
  if (VOID_TAGS.has(tagOf(element))) return yield start;
  const shadow = shadowOf(element);
  const children = childrenOf(element, element);
  const [only = '', more] = children;
  if (!shadow && !more && typeof only === 'string' && (!only || start.length + only.length < LONGEST_LINE)) {
    return yield start + only + end;
  }
  yield start;
  if (shadow) {
    yield `${indent}  #shadow-root`;
    yield* linesOfAll(childrenOf(shadow, element), `${indent}    `);
  }
  yield* linesOfAll(children, `${indent}  `);
  yield indent + end;
}

function* linesOfAll(children: (Element | string)[], indent: string): Generator<string> {
  for (const child of children) {
    if (typeof child === 'string') yield indent + child;
    else yield* linesOf(child, indent);
  }
}

/** Its elements, and its texts as they are to be printed. */
function childrenOf(parent: Node, owner: Element): (Element | string)[] {
  const children: (Element | string)[] = [];
  for (let child = firstChild(parent); child; child = nextSibling(child)) {
    if (isElement(child)) children.push(child);
    else if (isText(child) && child.data.trim()) children.push(printedText(child.data, owner));
  }
  return children;
}

function printedText(text: string, owner: Element): string {
  // A script may well have a token in it.
  if (matches(owner, 'script, style')) return '…';
  if (isPasswordField(owner)) return MASK;
  return escaped(cut(maskDisplayed(normalizeWhiteSpace(text), owner), LONGEST_PIECE));
}
