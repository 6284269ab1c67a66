// Builds the nodes of a snapshot, outside the document. Nothing is parsed as HTML, and whatever is malformed is skipped.
import { namespaceOf, tagOf, XHTML } from '../selectors/dom';
import * as format from './format';
import { allowedValue, isAllowedElement } from './sanitize';

const SVG = 'http://www.w3.org/2000/svg';
const FOREIGN_ROOTS = new Map([
  ['svg', SVG],
  ['math', 'http://www.w3.org/1998/Math/MathML'],
]);
const ATTRIBUTE_NAMESPACES = new Map([
  ['xlink', 'http://www.w3.org/1999/xlink'],
  ['xml', 'http://www.w3.org/XML/1998/namespace'],
]);
/** Chromium's layout runs out of stack on a much deeper tree. Deeper nodes become siblings, as in its parser. */
const MAX_DEPTH = 1000;

/** An element, with all that the snapshot says of it. */
export interface Built {
  element: Element;
  attributes: format.Attributes;
}

export interface Tree {
  root: Element;
  /** In the order of the markup. */
  elements: Built[];
  shadowRoots: ShadowRoot[];
  /** The texts of the sheets that each adopts. */
  adopted: Map<Document | ShadowRoot, string[]>;
}

interface Pending {
  node: unknown;
  parent: Element | DocumentFragment;
  depth: number;
}

function attributesIn(given: unknown): format.Attributes {
  if (typeof given !== 'object' || !given || Array.isArray(given)) return {};
  return Object.fromEntries(Object.entries(given).filter(([, value]) => typeof value === 'string'));
}

/** The markup has no namespaces, but only an HTML element's name is in capitals. */
function namespaceFor(name: string, parent: Node): string {
  const foreign = FOREIGN_ROOTS.get(name);
  if (foreign) return foreign;
  if (!/[a-z]/.test(name) || !(parent instanceof Element) || tagOf(parent) === 'foreignObject') return XHTML;
  return namespaceOf(parent) ?? XHTML;
}

function createElement(name: string, parent: Node): Element | undefined {
  const namespace = namespaceFor(name, parent);
  try {
    if (namespace !== XHTML) return document.createElementNS(namespace, name);
    // It is in a snapshot only if scripts were off, and so it was shown.
    return document.createElement(name.toLowerCase() === 'noscript' ? 'x-noscript' : name);
  } catch {
    return undefined;
  }
}

/** A frame gets its URL from the driver, and nothing is lazy until it has loaded. */
function isSetLater(element: Element, name: string, attributes: format.Attributes): boolean {
  if (/^i?frame$/.test(tagOf(element))) return /^(src|loading)$/i.test(name);
  return name === 'loading' && !!attributes[format.CURRENT_SRC];
}

function setAttributes(element: Element, attributes: format.Attributes): void {
  for (const [name, given] of Object.entries(attributes)) {
    const value = allowedValue(name, given);
    if (value === undefined || isSetLater(element, name, attributes)) continue;
    const namespace = name.includes(':') && ATTRIBUTE_NAMESPACES.get(name.slice(0, name.indexOf(':')));
    try {
      if (namespace) Element.prototype.setAttributeNS.call(element, namespace, name, value);
      else Element.prototype.setAttribute.call(element, name, value);
    } catch {
      // The parser takes names that this does not.
    }
  }
}

function attachShadow(host: Node): ShadowRoot | undefined {
  try {
    return Element.prototype.attachShadow.call(host, { mode: 'open' });
  } catch {
    return undefined;
  }
}

/** Gives the node that its children go in, if they are wanted. */
function addNode(name: string, attributes: format.Attributes, parent: Node, tree: Omit<Tree, 'root'>) {
  const isTemplate = name.toLowerCase() === 'template';
  const sheet = attributes[format.STYLE_SHEET];
  if (isTemplate && sheet !== undefined) {
    const adopter = parent instanceof ShadowRoot ? parent : document;
    tree.adopted.set(adopter, [...(tree.adopted.get(adopter) ?? []), sheet]);
    return undefined;
  }
  if (isTemplate && format.SHADOW_ROOT in attributes) {
    const root = attachShadow(parent);
    if (root) tree.shadowRoots.push(root);
    return root;
  }
  const element = createElement(name, parent);
  if (!element || !isAllowedElement(tagOf(element), attributes)) return undefined;
  setAttributes(element, attributes);
  Node.prototype.appendChild.call(parent, element);
  tree.elements.push({ element, attributes });
  return element;
}

export function build(markup: string): Tree {
  const tree: Omit<Tree, 'root'> = { elements: [], shadowRoots: [], adopted: new Map() };
  const top = new DocumentFragment();
  const pending: Pending[] = [{ node: JSON.parse(markup), parent: top, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, parent, depth } = next;
    if (typeof node === 'string') Node.prototype.appendChild.call(parent, new Text(node));
    if (!Array.isArray(node) || typeof node[0] !== 'string') continue;
    const added = addNode(node[0], attributesIn(node[1]), parent, tree);
    if (!added) continue;
    for (let index = node.length - 1; index >= 2; index--) {
      const child: unknown = node[index];
      const isTooDeep = depth >= MAX_DEPTH && typeof child !== 'string';
      pending.push({ node: child, parent: isTooDeep ? parent : added, depth: depth + 1 });
    }
  }
  return { ...tree, root: top.firstElementChild ?? document.createElement('html') };
}
