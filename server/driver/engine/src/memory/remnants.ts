// Keeps copies of what a page removes or overwrites, within a budget. A part of the watcher.
import { watched } from '../elements/passwords';
import { memory, type Remnant } from './store';

const MOST_REMNANTS = 200;
/** So that a clock or a scrolling grid pushes out only its own past. */
const MOST_PER_PARENT = 25;
const MOST_NODES_OF_REMNANT = 200;
/** A toast is no larger, and is copied even when a big list has used up the period's nodes. */
const FEWEST_NODES_OF_REMNANT = 20;
const NODES_PER_PERIOD = 600;
const REMNANTS_PER_PERIOD = 60;
const LONGEST_TEXT = 1000;
/** They have no words for a locator, or could load something. */
const NOT_COPIED = /^(head|title|script|style|link|svg|template|iframe|frame|object|embed|audio|video|source)$/;

/** It loads no picture, and runs no script or custom element. */
let inert: Document | undefined;
let nodesLeft = NODES_PER_PERIOD;
let remnantsLeft = REMNANTS_PER_PERIOD;
const keptOf = new WeakMap<Node, Remnant[]>();

export function renewBudget(): void {
  nodesLeft = NODES_PER_PERIOD;
  remnantsLeft = REMNANTS_PER_PERIOD;
}

export const hasBudget = () => remnantsLeft > 0;

/** With no children, and nothing that was typed. */
export function shellOf(element: Element): Element {
  const shell = (inert ??= document.implementation.createHTMLDocument()).importNode(element);
  const isField = shell instanceof HTMLInputElement || shell instanceof HTMLTextAreaElement;
  if (isField && !/^(button|submit|reset|checkbox|radio)$/.test(shell.type)) {
    shell.value = '';
    shell.removeAttribute('value');
  }
  return shell;
}

/** `content` was in `parent`. A string stands for a text that has been changed since. */
export function keep(parent: Element, content: (Node | string)[], time: number): void {
  if (!hasBudget() || NOT_COPIED.test(parent.localName)) return;
  let allowance = Math.max(FEWEST_NODES_OF_REMNANT, Math.min(MOST_NODES_OF_REMNANT, nodesLeft));
  const addText = (text: string, owner: Element, copy: Element) => {
    if (owner.localName !== 'textarea' && !watched.displays.has(owner)) append(copy, text.slice(0, LONGEST_TEXT));
  };
  const add = (node: Node | string, owner: Element, copy: Element) => {
    allowance--;
    nodesLeft--;
    if (typeof node === 'string') addText(node, owner, copy);
    else if (node instanceof Text) addText(node.data, owner, copy);
    else if (node instanceof Element && !NOT_COPIED.test(node.localName)) {
      const shell = shellOf(node);
      append(copy, shell);
      for (const holder of [node, node.shadowRoot]) {
        for (let child = holder?.firstChild; child && allowance > 0; child = child.nextSibling) add(child, node, shell);
      }
    }
  };
  const copy = shellOf(parent);
  for (const node of content) if (allowance > 0) add(node, parent, copy);
  remnantsLeft--;
  if (copy.firstChild) remember(parent, { copy, parent: new WeakRef(parent), time });
}

// A field named `append` hides the method of its form.
const append = (parent: Element, child: Node | string) => Element.prototype.append.call(parent, child);

function remember(parent: Element, remnant: Remnant): void {
  const { remnants } = memory;
  const own = keptOf.get(parent) ?? [];
  keptOf.set(parent, own);
  own.push(remnant);
  remnants.push(remnant);
  if (own.length > MOST_PER_PARENT) forget(own[0] as Remnant);
  if (remnants.length > MOST_REMNANTS) forget(remnants.find(isRoutine) ?? (remnants[0] as Remnant));
}

function siblingsOf(remnant: Remnant): Remnant[] | undefined {
  const parent = remnant.parent.deref();
  return parent && keptOf.get(parent);
}

/** What goes again and again, or from a cell, says less than what went once. */
const isRoutine = (remnant: Remnant) =>
  (siblingsOf(remnant)?.length ?? 0) > 2 || /^(td|tr|tbody)$/.test(remnant.copy.localName);

function forget(remnant: Remnant): void {
  for (const list of [memory.remnants, siblingsOf(remnant) ?? []]) {
    const index = list.indexOf(remnant);
    if (index >= 0) list.splice(index, 1);
  }
}
