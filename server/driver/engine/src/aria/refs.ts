// The references, such as `e7`, by which a snapshot for a model names elements.
import { isConnected } from '../selectors/dom';

const issued = new WeakMap<Element, { id: string; role: string; name: string }>();
let issuedCount = 0;
let current = new Map<string, WeakRef<Element>>();

/** Only the references of the latest snapshot resolve. */
export function forgetRefs(): void {
  current = new Map();
}

/** An element keeps its reference from one snapshot to the next, until its role or its name changes. */
export function refFor(element: Element, role: string, name: string, prefix: string): string {
  let known = issued.get(element);
  if (known?.role !== role || known.name !== name)
    issued.set(element, (known = { id: `e${++issuedCount}`, role, name }));
  current.set(known.id, new WeakRef(element));
  return prefix + known.id;
}

/** The driver has already chosen the frame, so any prefix is ignored. */
export function elementWithRef(ref: string): Element | undefined {
  const element = current.get(ref.replace(/^f\d+/, ''))?.deref();
  return element && isConnected(element) ? element : undefined;
}
