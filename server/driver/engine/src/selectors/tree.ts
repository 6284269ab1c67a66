// Searches and orders elements across open shadow roots.
import { onceWorthwhile, perQuery } from './cache';
import { childElements, isConnected, isElement, parentOrHost, select, shadowOf } from './dom';

// CSS cannot select shadow hosts, but it can skip the commonest tags that may never be one.
const POSSIBLE_HOSTS = ':not(td,a,tr,li,button,path,svg,img,input,option,label,i,b,th,br)';

const MANY_ROOTS = 100;
const MOST_ELEMENTS_OF_SMALL_PAGE = 200;
const everyElement = Document.prototype.getElementsByTagName.call(document, '*');
const isSmallPage = () => everyElement.item(MOST_ELEMENTS_OF_SMALL_PAGE) === null;

const pageHasHosts = onceWorthwhile(8, () => scanForShadows(document).length > 0);

const scanForShadows = perQuery((scope: Node): ShadowRoot[] => {
  const roots: ShadowRoot[] = [];
  const own = isElement(scope) && shadowOf(scope);
  if (own) roots.push(own);
  select(scope, POSSIBLE_HOSTS).forEach(element => {
    const root = shadowOf(element);
    if (root) roots.push(root);
  });
  return roots.length ? roots.flatMap(root => [root, ...scanForShadows(root)]) : roots;
});

/** The open shadow roots of `scope` and of everything in it, nested ones included. */
export function shadowRootsIn(scope: Node): ShadowRoot[] {
  return pageHasHosts(1) === false && isConnected(scope) ? [] : scanForShadows(scope);
}

/** Matches `css` in each tree by itself: first the light DOM, then each shadow root. */
export function selectDeep(scope: Node, css: string): Element[] {
  const light = select(scope, css);
  const roots = shadowRootsIn(scope);
  if (!roots.length) return light;
  return light.concat(roots.length > MANY_ROOTS ? selectInMany(roots)(css) : selectInEach(roots, css));
}

function selectInEach(roots: ShadowRoot[], css: string): Element[] {
  const found: Element[] = [];
  // Most roots have no match, and to learn that costs less than an empty list does.
  for (const root of roots) if (root.querySelector(css)) for (const match of select(root, css)) found.push(match);
  return found;
}

const selectInMany = perQuery((roots: ShadowRoot[]) => perQuery((css: string) => selectInEach(roots, css)));

/** Selectors that are searched for together. They are joined once, since Chromium knows a string that it has parsed. */
export interface SelectorList {
  each: string[];
  joined: string;
}

export const selectorList = (each: string[]): SelectorList => ({ each, joined: each.join() });

/**
 * `selectDeep` for a list of selectors. Chromium finds one tag about ten times faster than it matches a list,
 * so on a large page it pays to leave out the selectors that match nothing.
 */
export function selectAny(scope: Node, { each, joined }: SelectorList): Element[] {
  if (scope !== document || isSmallPage() || shadowRootsIn(scope).length) return selectDeep(scope, joined);
  const present = each.filter(css => document.querySelector(css));
  return present.length ? select(scope, present.join()) : [];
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
