// Prints an element on one line, as call logs and strict-mode errors show it.
import {
  attributesOf,
  firstChild,
  hasAttributes,
  isElement,
  isText,
  nextSibling,
  tagOf,
  wordSet,
} from '../selectors/dom';

export const VOID_TAGS = wordSet('area base br col embed hr img input link meta param source track wbr');
const BARE_ATTRIBUTES = wordSet('checked disabled multiple readonly selected');
const MAX_ATTRIBUTES_LENGTH = 500;
const MAX_TEXT_LENGTH = 50;
const MAX_TEXT_NODES = 5;

export function preview(element: Element): string {
  const tag = tagOf(element).toLowerCase();
  const opening = hasAttributes(element) ? tag + shorten(printAttributes(element), MAX_ATTRIBUTES_LENGTH) : tag;
  const markup = VOID_TAGS.has(tag) ? `<${opening}/>` : `<${opening}>${printContent(element)}</${tag}>`;
  return onOneLine(markup);
}

export function previewNode(node: Node): string {
  if (isElement(node)) return preview(node);
  return isText(node) ? onOneLine(`#text=${node.data}`) : `<${node.nodeName.toLowerCase()} />`;
}

function onOneLine(text: string): string {
  return text.replaceAll('\n', '↵').replaceAll('\t', '⇆');
}

/** Shortest first, so that one long value does not push out the rest. */
function printAttributes(element: Element): string {
  return Array.from(attributesOf(element))
    .filter(({ name }) => name !== 'style')
    .map(({ name, value }) => (!value && BARE_ATTRIBUTES.has(name) ? ` ${name}` : ` ${name}="${value}"`))
    .sort((a, b) => a.length - b.length)
    .join('');
}

function printContent(element: Element): string {
  let text = '';
  let count = 0;
  for (let child = firstChild(element); child; child = nextSibling(child)) {
    if (!isText(child) || ++count > MAX_TEXT_NODES) return '…';
    text += child.data;
  }
  return shorten(text, MAX_TEXT_LENGTH);
}

function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  // A character takes at most two code units.
  const characters = [...text.slice(0, 2 * limit + 1)];
  return characters.length <= limit ? text : `${characters.slice(0, limit - 1).join('')}…`;
}
