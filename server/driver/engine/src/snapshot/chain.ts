// A run of snapshots that refer to each other: where each node was last written, and whether it has changed since.
import { focusedElement } from '../elements/native';
import { hostOf, isConnected, isElement, parentNode } from '../selectors/dom';

/** After this many with no snapshot, nobody may want another, and a fresh one would cost no more. */
const MAX_MUTATIONS = 20_000;

export interface Position {
  snapshot: number;
  index: number;
}

interface Written extends Position {
  /** It, or something in it, has changed. */
  isDirty: boolean;
  hadBox: boolean;
}

interface Probe {
  read: (node: never) => unknown;
  value: unknown;
}

export class Chain {
  readonly id = Math.random().toString(36).slice(2);
  /** The number of the latest snapshot, from 1. */
  snapshot = 0;
  isEnded = false;
  focused: Element | null = null;
  readonly written = new WeakMap<Node, Written>();
  /** By the version of the sheet. */
  readonly adoptedSheets = new Map<number, Position>();
  /** The version that was last given of each linked sheet that a script has changed, by URL. */
  readonly linkedSheets = new Map<string, number>();
  readonly files = new Set<string>();
  readonly frames = new Set<Element>();
  readonly customElements = new Set<string>();
  readonly scrolled = new WeakSet<Node>();
  private readonly probes = new Map<Node, Probe[]>();
  private readonly observer = new MutationObserver(records => this.noteMutations(records));
  private readonly listeners = new AbortController();
  private mutations = 0;

  get token(): string {
    return `${this.id}-${this.snapshot}`;
  }

  /** Neither mutations nor `scroll` events come out of a shadow root, so each is observed by itself. */
  observe(root: Document | ShadowRoot): void {
    this.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    root.addEventListener('scroll', this.noteScroll, { capture: true, passive: true, signal: this.listeners.signal });
  }

  /** Reads something that can change with no mutation. It is read again before each snapshot. */
  probe<Target extends Node, Value>(node: Target, read: (node: Target) => Value): Value {
    const probe = { read, value: read(node) };
    const probes = this.probes.get(node);
    if (probes) probes.push(probe);
    else this.probes.set(node, [probe]);
    return probe.value;
  }

  dropProbes(node: Node): void {
    this.probes.delete(node);
  }

  /** The node itself may be one that is never written, such as a text. */
  markDirty(node: Node | null): void {
    for (let at = node; at; at = parentNode(at) ?? hostOf(at)) {
      const written = this.written.get(at);
      if (written?.isDirty) return;
      if (written) written.isDirty = true;
    }
  }

  /** Marks all that has changed since the last snapshot. */
  beginSnapshot(): void {
    this.snapshot++;
    this.mutations = -Infinity;
    this.noteMutations(this.observer.takeRecords());
    this.mutations = 0;
    // `document.open()` drops listeners.
    this.observe(document);
    this.probes.forEach((probes, node) => {
      if (!isConnected(node)) this.probes.delete(node);
      else if (probes.some(({ read, value }) => read(node as never) !== value)) this.markDirty(node);
    });
    for (const frame of this.frames) if (!isConnected(frame)) this.frames.delete(frame);
    const focused = focusedElement();
    if (focused !== this.focused) {
      this.markDirty(this.focused);
      this.markDirty(focused);
      this.focused = focused;
    }
  }

  end(): void {
    this.isEnded = true;
    this.observer.disconnect();
    this.listeners.abort();
    this.probes.clear();
    this.frames.clear();
    this.focused = null;
  }

  private noteMutations(records: MutationRecord[]): void {
    this.mutations += records.length;
    if (this.mutations > MAX_MUTATIONS) return this.end();
    for (const record of records) {
      this.markDirty(record.target);
      // Nothing has observed a node while it was out of the document.
      if (record.type === 'childList') record.addedNodes.forEach(node => this.written.delete(node));
    }
  }

  private readonly noteScroll = ({ target }: Event): void => {
    if (!(target instanceof Node) || !isElement(target) || this.scrolled.has(target)) return;
    this.scrolled.add(target);
    this.markDirty(target);
  };
}
