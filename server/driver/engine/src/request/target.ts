// Resolves a request's locator, afresh for each attempt.
import { nodeById } from '../elements/registry';
import { hasState } from '../elements/states';
import type { Request } from '../generated';
import { compile, withQueryCache } from '../selectors';
import type { Finder } from '../selectors/by-text';
import { isConnected, isElement, parentOrHost } from '../selectors/dom';
import { Ambiguous, andThen, Detached, hiddenByFrame, waiting, type Attempt } from './outcome';

export class Target {
  /** Set when the driver stops waiting. An attempt that has paused must look before it acts. */
  aborted = false;
  /** What the last search for one element has matched. */
  matches: Element[] = [];
  /** Kept, since a waiting operation asks again on every frame. */
  private find: Finder | undefined;

  constructor(readonly request: Request) {}

  /** Whether it is a handle's own node, and not something to search for. */
  get isHandle(): boolean {
    return this.request.steps.length === 0;
  }

  /** Only the driver can see the iframes around this document. */
  get inHiddenFrame(): boolean {
    return this.request.hiddenFrame;
  }

  root(): Node {
    const root = this.request.root === undefined ? document : nodeById(this.request.root);
    if (!root) throw new Detached();
    return root;
  }

  requireAttached(): void {
    if (!isConnected(this.root())) throw new Detached();
  }

  all(): Element[] {
    const root = this.root();
    if (!this.isHandle) return withQueryCache(() => (this.find ??= compile(this.request.steps))(root));
    const element = elementFor(root);
    return element ? [element] : [];
  }

  one(): Element | undefined {
    this.matches = this.all();
    if (this.matches.length > 1 && this.request.strict) throw new Ambiguous(this.matches);
    return this.matches[0];
  }

  /** Waits for the element, and names it in the outcome. */
  read(use: (element: Element) => Attempt): Attempt {
    const element = this.one();
    return element ? andThen(use(element), outcome => ({ ...outcome, element })) : waiting();
  }

  /** As `read`, for an operation that makes no sense outside the document. */
  act(use: (element: Element) => Attempt): Attempt {
    this.requireAttached();
    return this.read(this.inHiddenFrame ? hiddenByFrame : use);
  }

  isVisible(element: Element): boolean {
    return !this.inHiddenFrame && hasState(element, 'visible');
  }
}

/** A text node stands for its parent, and the document for its body. */
function elementFor(node: Node): Element | null {
  if (node === document) return document.body ?? document.documentElement;
  return isElement(node) ? node : parentOrHost(node);
}
