// The accessibility tree as a flat list, for the Inspect tab.
import { buildTree, type AriaChild, type AriaNode } from '../aria/tree';
import { ROLES } from '../aria/role';
import { isFrameOwner } from '../elements/native';
import { register } from '../elements/registry';
import type { FrameTreeNode } from '../generated';
import { attribute, parentOrHost } from '../selectors/dom';
import { selectDeep, withAncestors } from '../selectors/tree';
import { meaningfulRole } from './candidates';
import { rawTextOf } from './raw-text';
import { isLongList } from './search';
import { isPasswordField, maskedName } from './secrets';

interface Entry {
  child: AriaChild;
  depth: number;
  parent?: Entry;
  isListed?: boolean;
}

const TREE_ROLES = [...ROLES, 'iframe', 'text'];
/** What these add to the tree is not all in their markup. */
const UNPREDICTABLE = 'iframe, frame, [aria-labelledby], [aria-owns], input[id], select[id], textarea[id], button[id]';

/** With `words`, only the nodes that have them all, the frames, and the ancestors of both. */
export function flatTree(limit: number, words: string[]): { nodes: FrameTreeNode[]; truncated: boolean } {
  const root = document.body ?? document.documentElement;
  const nodes: FrameTreeNode[] = [];
  const pending: Entry[] = [];
  const queue = (children: AriaChild[], parent?: Entry) => {
    for (const child of children.toReversed()) pending.push({ child, depth: parent ? parent.depth + 1 : 0, parent });
  };

  queue(root ? buildTree(root, undefined, worthEntering(limit, words)) : []);
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const { child } = entry;
    const isText = typeof child === 'string';
    if (!isText && !isPasswordField(child.element) && !isFrameOwner(child.element)) queue(child.children, entry);
    if (isText ? !hasWords('text', child, words) : !isKept(child.element, child.role, words)) continue;

    const path: Entry[] = [];
    for (let at: Entry | undefined = entry; at && !at.isListed; at = at.parent) path.unshift(at);
    for (const at of path) {
      if (nodes.length >= limit) return { nodes, truncated: true };
      at.isListed = true;
      nodes.push(describe(at));
    }
  }
  return { nodes, truncated: false };
}

function hasWords(role: string, name: string, words: string[]): boolean {
  const text = `${role} ${name}`.toLowerCase();
  return words.every(word => text.includes(word));
}

const isKept = (element: Element, role: string, words: string[]) =>
  !words.length || isFrameOwner(element) || hasWords(role, maskedName(element), words);

/** Spares the names of what lies past the limit, and of the rows of a long list that cannot have the words. */
function worthEntering(limit: number, words: string[]): (element: Element) => boolean {
  const ofNames = words.filter(word => !TREE_ROLES.some(role => role.includes(word)));
  const unpredictable = withAncestors(ofNames.length ? selectDeep(document, UNPREDICTABLE) : []);
  let kept = 0;
  return element => {
    if (kept > limit) return false;
    const parent = parentOrHost(element);
    if (ofNames.length && parent && isLongList(parent) && !unpredictable.has(element)) {
      const text = rawTextOf(element);
      if (!ofNames.every(word => text.includes(word))) return false;
    }
    const role = meaningfulRole(element);
    if (role && isKept(element, role, words)) kept++;
    return true;
  };
}

function describe({ child, depth }: Entry): FrameTreeNode {
  if (typeof child === 'string') return { depth, role: 'text', name: child, states: [], isFrame: false };
  const { element, role } = child;
  const isFrame = isFrameOwner(element);
  return {
    element: register(element),
    depth,
    role,
    name: isFrame ? (attribute(element, 'title') ?? attribute(element, 'name') ?? '') : maskedName(element),
    states: statesOf(child),
    isFrame,
  };
}

function statesOf({ states }: AriaNode): string[] {
  return Object.entries(states).flatMap(([state, value]) => {
    if (value === false && state === 'expanded') return ['collapsed'];
    return value ? [value === true ? state : `${state} ${value}`] : [];
  });
}
