// A compiled locator is a list of stages, each of which maps the matches so far to the next ones.
import type { ElementTest, Finder } from './by-text';
import { isElement, parentOrHost } from './dom';
import { hasTextIslands } from './element-text';
import { rejected, SelectorError } from './error';
import { inTreeOrder, withAncestors } from './tree';

export interface Stage {
  /** `root` is where the locator started. */
  apply(matches: Node[], root: Node): Node[];
  captures?: boolean;
  positional?: boolean;
  /** The name of its engine, if Playwright still runs that but refuses what a locator with it finds. */
  retiredEngine?: string;
  /** What it runs in each scope, if that is all that it does. */
  find?: Finder;
}

export function search(find: Finder): Stage {
  return { find, apply: scopes => findInEach(scopes, find) };
}

/** A search for text may find in a <noscript> what it would not from outside. */
const keepsToRange = ({ range }: Finder) => range === 'descendants' || (range === 'subtree' && !hasTextIslands());

function findInEach(scopes: Node[], find: Finder): Element[] {
  const only = scopes.length === 1 && scopes[0];
  if (only) return find(only);
  return [...new Set((keepsToRange(find) ? withoutNested(scopes) : scopes).flatMap(scope => find(scope)))];
}

/** Leaves out scopes that are inside an earlier one. To search each of a nest of them would take quadratic time. */
function withoutNested(scopes: Node[]): Node[] {
  const isCovered = new Map<Node, boolean>();
  return scopes.filter(scope => {
    const path: Node[] = [];
    let above = parentOrHost(scope);
    for (; above && !isCovered.has(above); above = parentOrHost(above)) path.push(above);
    const isNested = !!above && isCovered.get(above) === true;
    for (const node of path) isCovered.set(node, isNested);
    isCovered.set(scope, true);
    return !isNested;
  });
}

/** Keeps the matches that are, or are not, among those that `choose` picks from them. */
export function keepAmong(choose: (elements: Element[]) => Set<Element>, wanted: boolean): Stage {
  return {
    apply(matches) {
      const elements = matches.filter(isElement);
      const chosen = choose(elements);
      return elements.filter(element => chosen.has(element) === wanted);
    },
  };
}

/** The scopes in which something is found. The set may have other elements too. */
function scopesWithMatch(scopes: Element[], find: Finder): Set<Element> {
  if (!keepsToRange(find)) return new Set(scopes.filter(scope => find(scope).length > 0));
  const found = findInEach(scopes, find);
  return withAncestors(find.range === 'subtree' ? found : found.flatMap(element => parentOrHost(element) ?? []));
}

export function keep(test: ElementTest): Stage {
  return { apply: matches => matches.filter(node => isElement(node) && test(node)) };
}

export function nth(index: number): Stage {
  return { apply: matches => matches.slice(index, index === -1 ? undefined : index + 1), positional: true };
}

export function combine(how: 'has' | 'hasNot' | 'and' | 'or' | 'chain', stages: Stage[]): Stage {
  const find = how === 'has' || how === 'hasNot' ? checkedPipeline(stages) : pipeline(stages);
  switch (how) {
    case 'has':
    case 'hasNot':
      return keepAmong(scopes => scopesWithMatch(scopes, find), how === 'has');
    case 'chain':
      return search(find);
    case 'or':
      return { apply: (matches, root) => inTreeOrder(matches.filter(isElement).concat(find(root))) };
    case 'and':
      return {
        apply(matches, root) {
          const known = new Set(matches);
          return known.size ? find(root).filter(element => known.has(element)) : [];
        },
      };
  }
}

/** A stage that captures gives the result, and those after it only filter its elements. */
function withCaptureResolved(stages: Stage[]): Stage[] {
  const end = stages.findIndex(stage => stage.captures) + 1;
  if (end === 0) return stages;
  const filters = stages.slice(end);
  if (filters.some(stage => stage.captures)) {
    throw new SelectorError('Only one of the selectors can capture using * modifier');
  }
  if (stages.some(stage => stage.positional)) throw rejected("Can't query n-th element in a request with the capture.");
  return filters.length ? [...stages.slice(0, end), combine('has', filters)] : stages;
}

export function pipeline(stages: Stage[]): Finder {
  const path = withCaptureResolved(stages);
  const [first, second] = path;
  if (first?.find?.range && !second) return first.find;
  return root => {
    const matches = path.reduce((found: Node[], stage) => stage.apply(found, root), [root]);
    // Only the root can be something other than an element.
    return (matches.includes(root) && !isElement(root) ? matches.filter(node => node !== root) : matches) as Element[];
  };
}

/** As `pipeline`, but a match through a retired engine is an error. */
export function checkedPipeline(stages: Stage[]): Finder {
  const find = pipeline(stages);
  const engine = stages.find(stage => stage.retiredEngine)?.retiredEngine;
  if (!engine) return find;
  return root => {
    if (find(root).length) throw rejected(`"${engine}" selector is not supported`);
    return [];
  };
}
