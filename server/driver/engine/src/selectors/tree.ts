// Searches and orders elements across open shadow roots.
import { onceWorthwhile, perQuery } from './cache';
import { requiredName, splitList } from './css-list';
import {
  attributeNamesOf,
  childElements,
  firstElement,
  hasAttributes,
  isConnected,
  isElement,
  matches,
  parentOrHost,
  select,
  shadowOf,
  tagOf,
} from './dom';

// CSS cannot select shadow hosts, but it can skip the commonest tags that may never be one.
const POSSIBLE_HOSTS = ':not(td,a,tr,li,button,path,svg,img,input,option,label,i,b,th,br)';

const MANY_ROOTS = 100;
const MOST_ELEMENTS_OF_SMALL_PAGE = 200;
const everyElement = Document.prototype.getElementsByTagName.call(document, '*');
const isSmallPage = () => everyElement.item(MOST_ELEMENTS_OF_SMALL_PAGE) === null;

const pageHasHosts = onceWorthwhile(8, () => hasShadowTrees());

/** The shadow trees under a node, each before those inside it. */
interface Shadows {
  roots: ShadowRoot[];
  /** The elements of each tree in turn. */
  elements: Element[];
  /** The elements outside those trees that could have had one. */
  light: Element[];
}

const NO_SHADOWS: Shadows = { roots: [], elements: [], light: [] };

/** Most shadow trees are small, and to walk one costs less than to search it. */
const walker = Document.prototype.createTreeWalker.call(document, document, NodeFilter.SHOW_ELEMENT);

function addShadow(host: Element, shadows: Shadows): void {
  const root = shadowOf(host);
  if (!root) return;
  const { roots, elements } = shadows;
  const start = elements.length;
  roots.push(root);
  walker.currentNode = root;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) elements.push(node as Element);
  for (let index = start, end = elements.length; index < end; index++) addShadow(elements[index] as Element, shadows);
}

const scanForShadows = perQuery((scope: Node): Shadows => {
  const light = !isElement(scope) || firstElement(scope) ? select(scope, POSSIBLE_HOSTS) : [];
  const shadows: Shadows = { roots: [], elements: [], light };
  if (isElement(scope)) addShadow(scope, shadows);
  for (const element of light) addShadow(element, shadows);
  // The walker must not keep a removed tree alive.
  if (shadows.roots.length) walker.currentNode = document;
  return shadows;
});

const shadowsIn = (scope: Node) =>
  pageHasHosts(1) === false && isConnected(scope) ? NO_SHADOWS : scanForShadows(scope);

export const hasShadowTrees = () => scanForShadows(document).roots.length > 0;

/** The custom elements that may have a closed shadow root. Nothing tells whether they do. */
export function possibleClosedHosts(): Element[] {
  const { light, elements } = scanForShadows(document);
  const isCustom = (element: Element) => tagOf(element).includes('-') && matches(element, ':defined');
  return light.concat(elements).filter(element => isCustom(element) && !shadowOf(element));
}

/** The open shadow roots of `scope` and of everything in it, nested ones included. */
export function shadowRootsIn(scope: Node): ShadowRoot[] {
  return shadowsIn(scope).roots;
}

/** Matches `css` in each tree by itself: first the light DOM, then each shadow root. */
export function selectDeep(scope: Node, css: string): Element[] {
  const light = selectInTree(scope, css);
  const shadows = shadowsIn(scope);
  const { roots } = shadows;
  if (!roots.length) return light;
  return light.concat(roots.length > MANY_ROOTS ? selectInMany(shadows)(css) : selectInEach(roots, css));
}

function selectInTree(scope: Node, css: string): Element[] {
  return scope !== document || isSmallPage() ? select(scope, css) : selectInLargePage(css).slice();
}

/**
 * Chromium finds one tag or attribute about ten times faster than it matches a list, so it pays to leave out the
 * selectors that match nothing.
 */
const selectInLargePage = perQuery((css: string): Element[] => {
  const selectors = splitList(css);
  const present = selectors.length > 1 ? selectors.filter(selector => document.querySelector(selector)) : selectors;
  return present.length ? select(document, present.join()) : [];
});

function selectInEach(roots: ShadowRoot[], css: string): Element[] {
  const found: Element[] = [];
  // Most roots have no match, and to learn that costs less than an empty list does.
  for (const root of roots) if (root.querySelector(css)) for (const match of select(root, css)) found.push(match);
  return found;
}

function tagsAndAttributesOf(elements: Element[]): Set<string> {
  const names = new Set<string>();
  for (const element of elements) {
    names.add(tagOf(element));
    if (hasAttributes(element)) for (const name of attributeNamesOf(element)) names.add(name);
  }
  return new Set([...names].map(name => name.toLowerCase()));
}

/** From the second search on, leaves out the selectors that name something which none of the trees has. */
const selectInMany = perQuery(({ roots, elements }: Shadows) => {
  const namesInUse = onceWorthwhile(1, () => tagsAndAttributesOf(elements));
  return perQuery((css: string) => {
    const names = namesInUse(1);
    const possible = splitList(css).filter(selector => {
      const name = requiredName(selector);
      return !names || !name || names.has(name);
    });
    return possible.length ? selectInEach(roots, possible.join()) : [];
  });
});

/** Tags and attributes that are searched for together. */
export interface SelectorList {
  tags: ReadonlySet<string>;
  byAttribute: string;
  /** Joined once, since Chromium knows a string that it has parsed. */
  joined: string;
}

export function selectorList(tags: string[], byAttribute: string): SelectorList {
  return { tags: new Set(tags), byAttribute, joined: [...tags, byAttribute].join() };
}

function searchFor(scope: Node, { tags, byAttribute, joined }: SelectorList): Element[] {
  const found = selectInTree(scope, joined);
  for (const element of shadowsIn(scope).elements) {
    if (tags.has(tagOf(element)) || (hasAttributes(element) && matches(element, byAttribute))) found.push(element);
  }
  return found;
}

const searchPageFor = perQuery((list: SelectorList) => searchFor(document, list));

/** As `selectDeep`, with no search of each shadow tree. The result may be shared, so it must not be changed. */
export function selectAny(scope: Node, list: SelectorList): Element[] {
  return scope === document ? searchPageFor(list) : searchFor(scope, list);
}

/** The elements and all their ancestors. */
export function withAncestors(elements: Iterable<Element>): Set<Element> {
  const marked = new Set<Element>();
  for (const element of elements) {
    for (let at: Element | null = element; at && !marked.has(at); at = parentOrHost(at)) marked.add(at);
  }
  return marked;
}

/** Distinct elements in tree order, with a host's light children before its shadow children. Takes linear time. */
export function inTreeOrder(elements: Element[]): Element[] {
  const wanted = new Set(elements);
  if (wanted.size < 2) return [...wanted];
  const branches = new Map<Element | null, Element[]>();
  for (const element of withAncestors(wanted)) {
    const parent = parentOrHost(element);
    const siblings = branches.get(parent);
    if (siblings) siblings.push(element);
    else branches.set(parent, [element]);
  }
  const ordered: Element[] = [];
  const pending = (branches.get(null) ?? []).reverse();
  for (let element = pending.pop(); element; element = pending.pop()) {
    if (wanted.has(element)) ordered.push(element);
    let next = branches.get(element) ?? [];
    if (next.length > 1) {
      const onPath = new Set(next);
      const shadow = shadowOf(element);
      next = childElements(element)
        .concat(shadow ? childElements(shadow) : [])
        .filter(child => onPath.has(child));
    }
    for (const child of next.reverse()) pending.push(child);
  }
  return ordered;
}
