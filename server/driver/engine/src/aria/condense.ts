// Shortens a tree for a model, by dropping wrappers and whatever is said twice.
import { wordSet } from '../selectors/dom';
import type { AriaChild, AriaNode } from './tree';

/** Roles whose name tells which one it is, and so stays even when their content repeats it. */
const IDENTIFIED_BY_NAME = wordSet(
  'alertdialog application banner columnheader complementary contentinfo dialog document figure form grid group ' +
    'listbox main menu menubar navigation radiogroup region rowheader search table tablist tabpanel toolbar tree ' +
    'treegrid',
);

const isNode = (child?: AriaChild): child is AriaNode => typeof child === 'object';
const isAnonymous = (node: AriaNode) => node.role === 'generic' && !node.name;
const isTextOnly = (node: AriaNode) => node.role === 'generic' && !node.children.some(isNode);

function condenseNode(node: AriaNode, parent: AriaNode | undefined, inClickable: boolean): AriaChild[] {
  // The cursor is inherited, so only the outermost element with a pointer is worth marking.
  const clickable = inClickable || !!node.pointer;
  node.pointer &&= !inClickable;
  node.children = node.children.flatMap(child => (isNode(child) ? condenseNode(child, node, clickable) : child));

  const [first, second] = node.children;
  if (node.role === 'generic' && isNode(first) && !second && isAnonymous(first) && isTextOnly(first) && !first.active) {
    node.children = first.children[0] === node.name ? [] : first.children;
  }

  const [only, more] = node.children;
  if (node.role === 'img' && !node.name && !only && !node.pointer) return [];
  if (!isAnonymous(node) || more) return [node];
  if (isNode(only)) return only.ref ? [only] : [node];
  return (only ? only === parent?.name : !node.pointer) ? [] : [node];
}

export function condense(top: AriaChild[]): AriaChild[] {
  return top.flatMap(child => (isNode(child) ? condenseNode(child, undefined, false) : child));
}

function collect(children: AriaChild[], depth: number, nodes: Map<Element, AriaNode>): Map<Element, AriaNode> {
  for (const child of children) {
    if (!isNode(child)) continue;
    nodes.set(child.element, child);
    if (depth > 1) collect(child.children, depth - 1, nodes);
  }
  return nodes;
}

/** Every element that has a node. Take it before `condense`, which drops some. */
export const elementsIn = (top: AriaChild[]) => collect(top, Infinity, new Map());

/** Whether the descendants printed within `depth` levels spell out the node's name. */
export function repeatsDescendants(node: AriaNode, depth: number, all: Map<Element, AriaNode>): boolean {
  if (!node.ref || depth < 1 || IDENTIFIED_BY_NAME.has(node.role) || !node.children.some(isNode)) return false;
  const sources = [...(node.nameSources ?? [])].filter(source => source !== node.element && all.has(source));
  if (!sources.length) return false;
  const printed = collect(node.children, depth, new Map());
  return sources.every(source => {
    const descendant = printed.get(source);
    return descendant ? !!descendant.ref && !isTextOnly(descendant) : false;
  });
}
