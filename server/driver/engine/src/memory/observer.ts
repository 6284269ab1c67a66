// Notes what comes, goes and changes in a document, and tells the driver that something has. A part of the watcher.
import { afterDelay } from '../actionability/clock';
import { send } from '../recorder/binding';
import { hasBudget, keep, renewBudget } from './remnants';
import { memory } from './store';

const PERIOD_MS = 250;
/** Of a larger batch, only this many are read at each end. That is where a toast is, around the rendering of a list. */
const RECORDS_READ = 100;
const NODES_READ = 30;
/** A validation that comes later than this after a press is a script's own. */
const SUBMIT_MS = 1000;
const TOGGLES = /^(class|style|hidden|open|data-state|aria-hidden|aria-invalid)$/;

const observer = new MutationObserver(onMutations);
let isStarted = false;
let isReportDue = false;
let pressedAt = -Infinity;

export function remember(root: Node): void {
  if (!isStarted) return;
  observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
  // Neither comes out of a shadow root.
  const target = root === document ? window : root;
  target.addEventListener('invalid', noteRefusal, true);
  target.addEventListener('scroll', noteScroll, true);
}

/** To be called again after `document.open()`, which drops listeners. */
export function startRemembering(): void {
  for (const type of ['click', 'keydown', 'input']) addEventListener(type, noteGesture, true);
  if (document.readyState !== 'loading') return start();
  // To watch the parser would slow the loading, and what it adds is no news.
  observer.disconnect();
  isStarted = false;
  addEventListener('DOMContentLoaded', start, true);
}

function start(): void {
  if (!isStarted) restart();
  isStarted = true;
  remember(document);
}

function restart(): void {
  memory.startedAt = performance.now();
  memory.remnants.length = 0;
  reportChange();
}

function reportChange(): void {
  if (isReportDue) return;
  isReportDue = true;
  const report = () => {
    isReportDue = false;
    renewBudget();
    send({ type: 'changed' });
  };
  // A timer would use up one of the page's ids.
  afterDelay(PERIOD_MS, report, 'user-visible');
}

function noteGesture(event: Event): void {
  const isButton = (node: EventTarget) => node instanceof HTMLButtonElement || (node as Element).role === 'button';
  const submits =
    event.type === 'click'
      ? event
          .composedPath()
          .some(node => isButton(node) || /^(submit|image|button)$/.test((node as HTMLInputElement).type))
      : (event as KeyboardEvent).key === 'Enter';
  pressedAt = submits ? performance.now() : -Infinity;
  // A field's value is in no mutation.
  if (event.type === 'input') reportChange();
}

/** `checkValidity()` fires the same event, and some pages call that at each key. */
function noteRefusal({ target }: Event): void {
  const now = performance.now();
  if (target && now - pressedAt < SUBMIT_MS) memory.refusals.set(target, now);
}

function noteScroll({ target }: Event): void {
  if (target) memory.scrolls.set(target, performance.now());
}

function onMutations(records: MutationRecord[]): void {
  reportChange();
  const time = performance.now();
  const read =
    records.length > 2 * RECORDS_READ ? [...records.slice(0, RECORDS_READ), ...records.slice(-RECORDS_READ)] : records;
  const losses = new Map<Node, (Node | string)[]>();
  for (const record of read) {
    const { type, target } = record;
    if (type === 'attributes') noteAttribute(record, time);
    else if (type === 'characterData') noteText(record, time, losses);
    // Content that was written in one go, as by `setContent`, is a new document.
    else if (target === document) return restart();
    else noteChildren(record, time, losses);
  }
  // The budget goes first to the shallow places, where toasts and dialogs are, and last to the cells of a list.
  const places = [...losses].map(([place, lost]) => ({ place, lost, depth: depthOf(place) }));
  for (const { place, lost } of places.sort((a, b) => a.depth - b.depth)) {
    const parent = place instanceof ShadowRoot ? place.host : place;
    if (parent instanceof Element) keep(parent, lost, time);
  }
}

function depthOf(node: Node): number {
  let depth = 0;
  // A field named `parentNode` would lead round in a circle.
  for (let at: Node | null = node; at && depth < 50; at = at.parentNode) depth++;
  return depth;
}

function noteAttribute({ target, attributeName, oldValue }: MutationRecord, time: number): void {
  if (!attributeName || !TOGGLES.test(attributeName)) return;
  if (Element.prototype.getAttribute.call(target, attributeName) === oldValue) return;
  const changes = memory.changes.get(target) ?? {};
  // Only the value from before the batch was ever drawn.
  if (changes[attributeName]?.time !== time) changes[attributeName] = { time, oldValue };
  memory.changes.set(target, changes);
}

function noteText({ target, oldValue }: MutationRecord, time: number, losses: Map<Node, (Node | string)[]>): void {
  const parent = target.parentNode;
  const isFirstChange = memory.arrivals.get(target) !== time;
  if (!(target instanceof Text) || target.data === oldValue || !isFirstChange) return;
  memory.arrivals.set(target, time);
  if (!parent || !oldValue || !hasBudget()) return;
  // A framework makes one sentence of several texts.
  const content = losses.get(parent) ?? firstOf(parent.childNodes);
  losses.set(
    parent,
    content.map(node => (node === target ? oldValue : node)),
  );
}

function noteChildren(record: MutationRecord, time: number, losses: Map<Node, (Node | string)[]>): void {
  const { target } = record;
  // What is still connected has only moved, and what came in this batch was never drawn.
  const isLost = (node: Node) => !node.isConnected && memory.arrivals.get(node) !== time;
  const lost = hasBudget() ? firstOf(record.removedNodes).filter(isLost) : [];
  if (lost.length) losses.set(target, [...(losses.get(target) ?? []), ...lost]);
  for (const node of firstOf(record.addedNodes)) {
    memory.arrivals.set(node, time);
    if (node instanceof Element && node.shadowRoot) remember(node.shadowRoot);
  }
}

function firstOf(nodes: NodeList): Node[] {
  const first: Node[] = [];
  for (let index = 0, count = Math.min(nodes.length, NODES_READ); index < count; index++)
    first.push(nodes[index] as Node);
  return first;
}
