// Builds the tree of roles, names and text that snapshots print and templates are matched against.
import { attribute, firstChild, isTag, isText, nextSibling, referencedBy, tagOf } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { breaksText, flatContent } from './flat-tree';
import { generatedContent } from './generated-content';
import { nameOf, traceName } from './name';
import { refFor } from './refs';
import { isPresentational, roleOf } from './role';
import { statesOf, type States } from './states';
import { displayOf, hasAriaHidden, isHiddenFromAria, isVisible, styleOf } from './visibility';

export type AriaChild = AriaNode | string;

export interface AriaNode {
  element: Element;
  role: string;
  name: string;
  states: States;
  /** `url` and `placeholder`. */
  properties: Record<string, string>;
  children: AriaChild[];
  ariaHidden?: boolean;
  // Only in a tree for a model.
  ref?: string;
  active?: boolean;
  pointer?: boolean;
  /** The elements that the name was taken from. */
  nameSources?: Set<Element>;
}

/** A tree for a model also has what is visible but hidden from ARIA, elements with no role, and references. */
export interface ModelOptions {
  refPrefix: string;
}

/** A node, or the top of the tree. */
export type Holder = Omit<AriaNode, 'element'>;

function isInlineWrapper(element: Element): boolean {
  const child = firstChild(element);
  if (!child || !isText(child) || nextSibling(child)) return false;
  const display = displayOf(element);
  return display === 'inline' || (display === 'contents' && isVisible(element));
}

function fieldValue(element: Element): string | undefined {
  if (isTag(element, 'textarea')) return element.value;
  return isTag(element, 'input') && !/^(checkbox|radio|file)$/.test(element.type) ? element.value : undefined;
}

function describe(element: Element, model?: ModelOptions): AriaNode | undefined {
  const isFrame = tagOf(element) === 'iframe' || tagOf(element) === 'frame';
  const role = isFrame ? 'iframe' : (roleOf(element) ?? (model ? 'generic' : null));
  if (!role || isPresentational(role) || (role === 'generic' && isInlineWrapper(element))) return undefined;

  const nameSources = model && new Set<Element>();
  const name = isFrame ? '' : model ? traceName(element, false, nameSources) : nameOf(element);
  const value = fieldValue(element);
  const children = value === undefined ? [] : [value];
  const states = statesOf(element, role);
  const node: AriaNode = { element, role, name, states, properties: {}, children, ariaHidden: hasAriaHidden(element) };

  if (model) {
    const style = styleOf(element);
    if (isVisible(element) && style.pointerEvents !== 'none') node.ref = refFor(element, role, name, model.refPrefix);
    node.pointer = !!node.ref && style.cursor === 'pointer';
    node.active = element === document.activeElement && document.hasFocus();
    node.nameSources = nameSources;
  }
  return node;
}

/** An element with no role of its own lends these to the link or the text box that it is in. */
function addProperties(element: Element, { role, name, properties }: Holder): void {
  const value =
    role === 'link' || role === 'textbox' ? attribute(element, role === 'link' ? 'href' : 'placeholder') : null;
  if (value === null) return;
  if (role === 'link') properties.url = value;
  else if (value !== name) properties.placeholder = value;
}

/** Joins neighbouring texts and drops blank ones. */
export function mergeTexts(children: AriaChild[]): AriaChild[] {
  const merged: AriaChild[] = [];
  let run = '';
  for (const child of children) {
    if (typeof child === 'string') run += child;
    else {
      addText(merged, run);
      run = '';
      merged.push(child);
    }
  }
  addText(merged, run);
  return merged;
}

function addText(children: AriaChild[], run: string): void {
  const text = run && normalizeWhiteSpace(run);
  if (text) children.push(text);
}

export function dropRepeatedText(node: AriaNode): void {
  if (node.children.length === 1 && node.children[0] === node.name) node.children = [];
}

export function fragmentOf(children: AriaChild[]): Holder {
  return { role: 'fragment', name: '', states: {}, properties: {}, children };
}

/**
 * Returns the nodes at the top: one for `root` if it has a role, else those of its content.
 * A tree for a model has its texts left in pieces, to be merged once it has been condensed.
 * An element that `enters` refuses is left out, with all that is in it.
 */
export function buildTree(root: Element, model?: ModelOptions, enters?: (element: Element) => boolean): AriaChild[] {
  const seen = new Set<Node>();

  function add(element: Element, parent: Holder): void {
    if (seen.has(element)) return;
    seen.add(element);
    const shown = !isHiddenFromAria(element) || (!!model && isVisible(element));
    if ((!shown && !model) || enters?.(element) === false) return;

    const node = shown ? describe(element, model) : undefined;
    if (node) parent.children.push(node);
    const holder = node ?? parent;
    // Spaces at the ends of a node's own text would only be trimmed, and the style that decides them is dear.
    const isTrimmed = node && !model && !node.children.length;
    const gap = !isTrimmed && breaksText(element) ? ' ' : '';
    const { before, after } = generatedContent(element);

    if (gap || before) holder.children.push(gap + before);
    const children = flatContent(element);
    for (const owned of referencedBy(element, 'aria-owns', document)) children.push(owned);
    for (const child of children) {
      if (typeof child !== 'string') add(child, holder);
      // The text in a text box is its initial value, which is not what it shows.
      else if (shown && holder.role !== 'textbox') holder.children.push(child);
    }
    if (after || gap) holder.children.push(after + gap);
    addProperties(element, holder);

    if (!node || model) return;
    node.children = mergeTexts(node.children);
    dropRepeatedText(node);
    if (node.role === 'generic' && !node.children.length) parent.children.pop();
  }

  const top = fragmentOf([]);
  add(root, top);
  return model ? top.children : mergeTexts(top.children);
}
