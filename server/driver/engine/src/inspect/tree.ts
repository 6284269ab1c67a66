// The accessibility tree as a flat list, for the Inspect tab.
import { buildTree, type AriaChild, type AriaNode } from '../aria/tree';
import { isFrameOwner } from '../elements/native';
import { register } from '../elements/registry';
import type { FrameTreeNode } from '../generated';
import { attribute } from '../selectors/dom';
import { isPasswordField, maskedName } from './secrets';

export function flatTree(limit: number): { nodes: FrameTreeNode[]; truncated: boolean } {
  const root = document.body ?? document.documentElement;
  const nodes: FrameTreeNode[] = [];
  const pending: { child: AriaChild; depth: number }[] = [];
  const queue = (children: AriaChild[], depth: number) => {
    for (const child of children.toReversed()) pending.push({ child, depth });
  };

  queue(root ? buildTree(root) : [], 0);
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (nodes.length >= limit) return { nodes, truncated: true };
    const { child, depth } = next;
    if (typeof child === 'string') nodes.push({ depth, role: 'text', name: child, states: [], isFrame: false });
    else {
      nodes.push(describe(child, depth));
      if (!isPasswordField(child.element) && !isFrameOwner(child.element)) queue(child.children, depth + 1);
    }
  }
  return { nodes, truncated: false };
}

function describe({ element, role, states }: AriaNode, depth: number): FrameTreeNode {
  const isFrame = isFrameOwner(element);
  return {
    element: register(element),
    depth,
    role,
    name: isFrame ? (attribute(element, 'title') ?? attribute(element, 'name') ?? '') : maskedName(element),
    states: Object.entries(states).flatMap(([state, value]) => {
      if (value === false && state === 'expanded') return ['collapsed'];
      return value ? [value === true ? state : `${state} ${value}`] : [];
    }),
    isFrame,
  };
}
