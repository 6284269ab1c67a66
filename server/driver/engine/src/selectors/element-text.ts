// The text of an element as text locators see it: with shadow roots and button values, without scripts and styles.
import { onceWorthwhile, perQuery } from './cache';
import {
  contains,
  firstChild,
  firstElement,
  isConnected,
  isElement,
  isTag,
  isText,
  nextSibling,
  nodeName,
  select,
  shadowOf,
  textContent,
  wordSet,
} from './dom';
import { shadowRootsIn, withAncestors } from './tree';

/** By `nodeName`, which is in lower case in SVG and XHTML. There Playwright takes scripts and styles for text. */
const SILENT_NAMES = wordSet('SCRIPT STYLE NOSCRIPT');
export const IS_XML = document.contentType !== 'text/html';
const BUTTON_TYPES = wordSet('submit button reset');

/** Elements whose text is not simply their `textContent`. */
const irregularElements = onceWorthwhile(200, () => {
  const roots = shadowRootsIn(document);
  const tags = [...SILENT_NAMES, 'head', 'input'];
  const anyTag = tags.join();
  // One tag at a time is faster in a large tree, and one search in a small one.
  const special = [...tags.flatMap(tag => select(document, tag)), ...roots.flatMap(root => select(root, anyTag))];
  return withAncestors([
    ...special.filter(element => !isTag(element, 'input') || buttonValue(element) !== undefined),
    ...roots.map(root => root.host),
  ]);
});

/** Says that much of the page's text is about to be read. */
export function expectManyReads(): void {
  irregularElements(Infinity);
}

/** Whether the element's text is no part of the page's. */
export function isSilent(element: Element): boolean {
  const { head } = document;
  return SILENT_NAMES.has(nodeName(element)) || (!!head && contains(head, element));
}

const noscripts = Document.prototype.getElementsByTagName.call(document, 'noscript');

/** Whether a <noscript> has elements in it, as when a script built it. No ancestor has their text. */
export const hasTextIslands = () => noscripts.length > 0 && [...noscripts].some(firstElement);

function buttonValue(element: Element): string | undefined {
  return isTag(element, 'input') && BUTTON_TYPES.has(element.type) ? element.value : undefined;
}

function joinChildren(parent: Node): string {
  let text = '';
  for (let child = firstChild(parent); child; child = nextSibling(child)) {
    if (isText(child)) text += child.data;
    else if (isElement(child)) text += audibleText(child);
  }
  return text;
}

const assembledText = perQuery((element: Element): string => {
  if (SILENT_NAMES.has(nodeName(element)) || element === document.head) return '';
  const shadow = shadowOf(element);
  return buttonValue(element) ?? joinChildren(element) + (shadow ? joinChildren(shadow) : '');
});

/** `fullText` for an element that is known to be outside the <head>. */
export function audibleText(element: Element): string {
  // In XML, `textContent` would take in CDATA sections too.
  const regular = irregularElements(1)?.has(element) === false && isConnected(element) && !IS_XML;
  return regular ? (textContent(element) ?? '') : assembledText(element);
}

export function fullText(element: Element): string {
  return isSilent(element) ? '' : audibleText(element);
}

export function shadowText(element: Element): string | undefined {
  const shadow = shadowOf(element);
  return shadow ? joinChildren(shadow) : undefined;
}

/** The runs of text directly inside a node. Comments do not break a run. */
export function ownTexts(parent: Node): string[] {
  const value = isElement(parent) ? buttonValue(parent) : undefined;
  if (value !== undefined) return [value];
  const runs = [''];
  for (let child = firstChild(parent); child; child = nextSibling(child)) {
    if (isText(child)) runs[runs.length - 1] += child.data;
    else if (isElement(child)) runs.push('');
  }
  return runs.filter(Boolean);
}
