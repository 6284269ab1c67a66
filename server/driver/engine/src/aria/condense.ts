// Shortens a tree for a model, by dropping wrappers and whatever is said twice.
import { contains, wordSet } from '../selectors/dom';
import { dropRepeatedText, mergeTexts, type AriaChild, type AriaNode } from './tree';

/** Roles whose name tells which one it is, and so stays even when their content repeats it. */
const IDENTIFIED_BY_NAME = wordSet(
  'alertdialog application banner columnheader complementary contentinfo dialog document figure form grid group ' +
    'listbox main menu menubar navigation radiogroup region rowheader search table tablist tabpanel toolbar tree ' +
    'treegrid',
);

const isNode = (child?: AriaChild): child is AriaNode => typeof child === 'object';
const isAnonymous = (node: AriaNode) => node.role === 'generic' && !node.name;
const isTextOnly = (node: AriaNode) => node.role === 'generic' && !node.children.some(isNode);

/** Removes redundant nodes, and then knows which names are redundant too. */
export class Condenser {
  /** The elements met so far that have a reference. Only these count as the sources of a name. */
  private readonly referenced = new Set<Element>();
  /** Wrappers that were removed with no loss, since they had no text of their own. */
  private readonly unwrapped = new Set<Element>();

  /** Generic nodes with only text in them, which is too little to stand in for a name. */
  private readonly plainTexts = new Set<AriaNode>();

  condense(children: AriaChild[], parent?: AriaNode, inClickable = false): AriaChild[] {
    return mergeTexts(
      children.flatMap(child => (isNode(child) ? this.condenseNode(child, parent, inClickable) : child)),
    );
  }

  private condenseNode(node: AriaNode, parent: AriaNode | undefined, inClickable: boolean): AriaChild[] {
    if (node.ref) this.referenced.add(node.element);
    if (isTextOnly(node)) this.plainTexts.add(node);
    node.children = this.condense(node.children, node, inClickable || !!node.pointer);
    const [first, second] = node.children;
    const isWrapper = node.role === 'generic' && !node.ariaHidden && !second;
    if (isWrapper && isNode(first) && isAnonymous(first) && isTextOnly(first) && !first.active) {
      node.children = first.children;
      if (!this.plainTexts.has(first)) this.unwrapped.add(first.element);
    }
    dropRepeatedText(node);
    node.nameSources = new Set([...(node.nameSources ?? [])].filter(source => this.referenced.has(source)));
    if (node.role === 'generic' && node.name && this.repeatsDescendants(node, Infinity)) node.name = '';

    const [only, more] = node.children;
    if (isAnonymous(node) && isNode(only) && only.ref && !more) {
      this.unwrapped.add(node.element);
      return [only];
    }
    const isClickTarget = node.pointer && !inClickable;
    if (!only && !node.name && !isClickTarget && (node.role === 'img' || node.role === 'generic')) return [];
    const repeatsParent =
      isTextOnly(node) && !!parent?.name && (only ?? node.name) === parent.name && !(only && node.name);
    return repeatsParent && !node.ariaHidden ? [] : [node];
  }

  /** Whether the descendants printed within `depth` levels spell out the node's name. */
  repeatsDescendants(node: AriaNode, depth: number): boolean {
    if (!node.ref || IDENTIFIED_BY_NAME.has(node.role) || !node.children.some(isNode)) return false;
    const missing = new Set(node.nameSources);
    missing.delete(node.element);
    if (!missing.size || depth < 1) return false;
    const visit = (children: AriaChild[], levels: number) => {
      for (const child of levels > 0 ? children.filter(isNode) : []) {
        if (!this.plainTexts.has(child)) missing.delete(child.element);
        if (child.ref)
          for (const source of child.nameSources ?? []) if (source !== child.element) missing.delete(source);
        visit(child.children, levels - 1);
      }
    };
    visit(node.children, depth);
    return [...missing].every(source => this.unwrapped.has(source) && !contains(source, node.element));
  }
}
