// Gives nodes ids that the driver can hold, without keeping the nodes alive.

/** Names one node of this document for as long as it lives, and never another. */
export type ElementId = number;

const ids = new WeakMap<Node, ElementId>();
const nodes = new Map<ElementId, WeakRef<Node>>();
const collected = new FinalizationRegistry<ElementId>(id => nodes.delete(id));
let lastId = 0;

export function register(node: Node): ElementId {
  let id = ids.get(node);
  if (id === undefined) {
    id = ++lastId;
    ids.set(node, id);
    nodes.set(id, new WeakRef(node));
    collected.register(node, id);
  }
  return id;
}

export function nodeById(id: ElementId): Node | undefined {
  return nodes.get(id)?.deref();
}
