// DOM access that a page cannot clobber: `<form><input name=children>` hides the form's own property in every world.

function getter<T extends object, K extends keyof T>(prototype: T, name: K): (target: T) => T[K] {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get as (this: T) => T[K];
  return method(get);
}

function method<T, A extends unknown[], R>(own: (this: T, ...args: A) => R): (target: T, ...args: A) => R {
  return Function.prototype.call.bind(own) as (target: T, ...args: A) => R;
}

export const XHTML = 'http://www.w3.org/1999/xhtml';

const node = Node.prototype;
const element = Element.prototype;

export const nodeType = getter(node, 'nodeType');
export const nodeName = getter(node, 'nodeName');
export const parentNode = getter(node, 'parentNode');
export const parentElement = getter(node, 'parentElement');
export const firstChild = getter(node, 'firstChild');
export const nextSibling = getter(node, 'nextSibling');
export const textContent = getter(node, 'textContent');
export const isConnected = getter(node, 'isConnected');
export const tagOf = getter(element, 'localName');
export const namespaceOf = getter(element, 'namespaceURI');
export const attributesOf = getter(element, 'attributes');
export const shadowOf = getter(element, 'shadowRoot');
export const slotOf = getter(element, 'assignedSlot');
export const firstElement = getter(element, 'firstElementChild');
export const nextElement = getter(element, 'nextElementSibling');
export const previousElement = getter(element, 'previousElementSibling');

export const rootOf = method(node.getRootNode);
export const contains = method(node.contains);
export const attribute = method(element.getAttribute);
export const hasAttribute = method(element.hasAttribute);
export const hasAttributes = method(element.hasAttributes);
export const attributeNamesOf = method(element.getAttributeNames);
export const matches = method<Element, [string], boolean>(element.matches);
export const closest = method<Element, [string], Element | null>(element.closest);
export const boxOf = method(element.getBoundingClientRect);
export const checkVisibility = method(element.checkVisibility);
export const selectFirst = method<Element, [string], Element | null>(element.querySelector);
export const renderedText = getter(HTMLElement.prototype, 'innerText');
const selectInElement = method<Element, [string], NodeListOf<Element>>(element.querySelectorAll);

export const isElement = (candidate: Node): candidate is Element => nodeType(candidate) === 1;
export const isText = (candidate: Node): candidate is Text => nodeType(candidate) === 3;

export function isTag<K extends keyof HTMLElementTagNameMap>(
  candidate: Element,
  tag: K,
): candidate is HTMLElementTagNameMap[K] {
  return tagOf(candidate) === tag && namespaceOf(candidate) === XHTML;
}

/** `querySelectorAll`, as an array. It does not enter shadow roots. */
export function select(scope: Node, css: string): Element[] {
  const list = isElement(scope) ? selectInElement(scope, css) : (scope as Partial<ParentNode>).querySelectorAll?.(css);
  const found: Element[] = [];
  if (!list) return found;
  // `item` is faster than an index, and several times faster than the list's iterator.
  for (let index = 0, count = list.length; index < count; index++) found.push(list.item(index));
  return found;
}

export function childElements(parent: Node): Element[] {
  const children: Element[] = [];
  let child = isElement(parent) ? firstElement(parent) : (parent as Partial<ParentNode>).firstElementChild;
  for (; child; child = nextElement(child)) children.push(child);
  return children;
}

export function hostOf(root: Node | null): Element | null {
  return root && nodeType(root) === 11 ? ((root as Partial<ShadowRoot>).host ?? null) : null;
}

export function parentOrHost(child: Node): Element | null {
  return parentElement(child) ?? hostOf(parentNode(child));
}

export function closestAcrossShadows(start: Element, css: string): Element | null {
  for (let from: Element | null = start; from; from = hostOf(rootOf(from))) {
    const found = closest(from, css);
    if (found) return found;
  }
  return null;
}

/** The elements that an attribute such as `aria-labelledby` lists, by default in the owner's own tree. */
export function referencedBy(owner: Element, name: string, within?: Document): Element[] {
  const ids = attribute(owner, name);
  // A script that sets the elements themselves leaves the attribute empty.
  if (ids === '' && name === 'aria-labelledby') return [...(owner.ariaLabelledByElements ?? [])];
  if (!ids) return [];
  const tree = within ?? rootOf(owner);
  if (isElement(tree)) return [];
  const targets = ids.split(' ').map(id => (tree as Document | ShadowRoot).getElementById(id));
  return targets.filter(target => target !== null);
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(' '));
