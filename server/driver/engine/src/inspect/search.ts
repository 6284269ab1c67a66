// Tries locators on the page. The inspector asks the same questions many times, so a query remembers the answers.
import type { Step } from '../generated';
import { queryAll } from '../selectors';
import { perQuery } from '../selectors/cache';
import { childElements, nextElement, parentOrHost, previousElement, tagOf } from '../selectors/dom';

/** With this many siblings, asking one of them is much cheaper than asking the page. */
const LONG_LIST = 30;

const matchesFrom = perQuery((root: Node) => perQuery((steps: string) => queryAll(JSON.parse(steps) as Step[], root)));

export const find = (steps: Step[], scope: Node = document): Element[] => matchesFrom(scope)(JSON.stringify(steps));

/** Nearest first, and short of the <body>. */
export function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let at = parentOrHost(element); at && !/^(body|html)$/.test(tagOf(at)); at = parentOrHost(at))
    ancestors.push(at);
  return ancestors;
}

export const isLongList = perQuery((parent: Element) => childElements(parent).length >= LONG_LIST);

/** Whether the steps also match in the row next to the element's own. */
function repeatsNextDoor(element: Element, steps: Step[], scope: Node): boolean {
  if (steps.some(step => step.kind === 'nth')) return false;
  for (let at: Element | null = element; at && at !== scope; at = parentOrHost(at)) {
    const parent = parentOrHost(at);
    const neighbour = parent && isLongList(parent) && (nextElement(at) ?? previousElement(at));
    if (neighbour && tagOf(neighbour) === tagOf(at)) return find(steps, neighbour).length > 0;
  }
  return false;
}

export function isOnly(element: Element, steps: Step[], scope: Node = document): boolean {
  if (repeatsNextDoor(element, steps, scope)) return false;
  const [first, second] = find(steps, scope);
  return first === element && !second;
}

/** Stops the source as soon as it has enough, since each item costs a query. */
export function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  if (count > 0) for (const item of items) if (taken.push(item) === count) break;
  return taken;
}
