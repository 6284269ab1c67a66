// What is remembered of a document's past. The watcher fills it, and the engine, another bundle, reads it.
// Times are those of `performance.now()`. Nothing here keeps a node of the page alive.

/** Content that has been removed or overwritten. */
export interface Remnant {
  /** In an inert document: the element that the content was in, holding that content. */
  copy: Element;
  /** That element itself. */
  parent: WeakRef<Element>;
  time: number;
}

export interface AttributeChange {
  time: number;
  oldValue: string | null;
}

interface Memory {
  /** When the watch of this content began. */
  startedAt: number;
  /** Of the nodes that were added and the texts that were changed, but not of their descendants. */
  arrivals: WeakMap<Node, number>;
  /** The last change of each attribute that can show or hide an element. */
  changes: WeakMap<Node, Partial<Record<string, AttributeChange>>>;
  /** Oldest first. */
  remnants: Remnant[];
  /** When a field last kept its form from being submitted. */
  refusals: WeakMap<EventTarget, number>;
  /** When an element or the document was last scrolled. */
  scrolls: WeakMap<EventTarget, number>;
}

const world = globalThis as { __footlightMemory?: Memory };

export const memory = (world.__footlightMemory ??= {
  startedAt: 0,
  arrivals: new WeakMap(),
  changes: new WeakMap(),
  remnants: [] as Remnant[],
  refusals: new WeakMap(),
  scrolls: new WeakMap(),
});
