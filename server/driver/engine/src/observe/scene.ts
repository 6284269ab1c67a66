// Reduces what a person sees of a document to a tree of controls, texts and containers. Names come later, on demand.
import { flatChildren } from '../aria/flat-tree';
import { labelsOf } from '../aria/labels';
import { displayOf, hasAriaHidden, isVisible, styleOf } from '../aria/visibility';
import { isField, isFrameOwner, native, renderedAncestry } from '../elements/native';
import { isFlutterList, isFlutterPage } from '../flutter';
import { meaningfulRole } from '../inspect/candidates';
import { isInteractive } from '../inspect/pick';
import {
  attribute,
  boxOf,
  checkVisibility,
  hasAttribute,
  isElement,
  isTag,
  isText,
  matches,
  parentOrHost,
  tagOf,
  wordSet,
} from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { holds, isInFront, modalLayers } from './layers';
import { clips } from './offset';
import { hasTwin, hearsPointer, isDraggable, isDrawing, isEditorInput, isIcon, isShape, takesDrops } from './targets';

export interface Item {
  kind: 'control' | 'heading' | 'image' | 'frame' | 'text' | 'container';
  role: string;
  /** For a text, the innermost element that holds all of it. */
  element: Element;
  children: Item[];
  /** The nodes of a text. */
  nodes: Text[];
  text: string;
  layer: 'page' | 'dialog' | 'behind';
  /** The hidden input that `element`, its label, stands for. */
  input?: Element;
  scrolls?: boolean;
  clickable?: boolean;
  /** It is taken for a target only because it is an icon in something clickable. */
  isGuess?: boolean;
  parent?: Item;
  /** The neighbours in document order. */
  previous?: Item;
  next?: Item;
  index: number;
}

export interface Scene {
  top: Item[];
  /** In document order. */
  items: Item[];
}

/** What an element takes from its ancestors. */
interface Surroundings {
  layer: Item['layer'];
  /** In a control or a label, whose cursor it inherits. */
  pointed: boolean;
  /** In something clickable that has no role, where an icon may do something else than the rest. */
  inClickable: boolean;
  inClickableRow: boolean;
  /** In a label, whose text is said by its control. */
  muted: boolean;
}

/** One of many alike, such as a row or a card. */
export const UNITS = wordSet('row listitem article');
export const MESSAGES = wordSet('alert status log tooltip');
const CONTAINERS = wordSet(
  'dialog alertdialog form search navigation banner contentinfo complementary region group radiogroup table grid ' +
    'treegrid listbox menu menubar tablist tabpanel tree row listitem article alert status log tooltip',
);
const GAUGES = wordSet('progressbar meter');
/** A pointer cursor on one of these is meant for each thing in it. */
const COLLECTIONS = wordSet('html body ul ol table tbody nav');
const OPAQUE = wordSet('input select textarea iframe frame canvas video audio');
const MANY_CHILDREN = 24;
const LONGEST_CLICKABLE = 200;

/** The runs of text in an item. */
export const textsIn = (item: Item): string[] => (item.kind === 'text' ? [item.text] : item.children.flatMap(textsIn));

/** One for all, since each live range slows the page's own changes. */
const range = new Range();

export function boxOfItem({ nodes, element }: Item): DOMRect {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return boxOf(element);
  range.selectNode(first);
  range.setEndAfter(last);
  return range.getBoundingClientRect();
}

function isPointable(element: Element): boolean {
  const { width, height, right } = boxOf(element);
  return width > 1 && height > 1 && right + scrollX > -innerWidth * 4 && isVisible(element);
}

/** A styled checkbox or upload button is often a label whose input is hidden. */
const isHiddenBehindLabel = (input: Element) =>
  matches(input, 'input:is([type=checkbox], [type=radio], [type=file])') && !isPointable(input);

function looksClickable(element: Element, { pointed, inClickableRow }: Surroundings): boolean {
  if (COLLECTIONS.has(tagOf(element))) return false;
  // A grid listens on each cell too, and a line for each would bury the row.
  if (inClickableRow && matches(element, 'td, [role=gridcell], [role=cell]')) return false;
  if (hearsPointer(element) || isDraggable(element) || takesDrops(element)) return true;
  if (pointed) return false;
  return styleOf(element).cursor === 'pointer' || tagOf(element) === 'a' || attribute(element, 'tabindex') === '0';
}

export function canScroll(element: Element): boolean {
  const { overflowX, overflowY } = styleOf(element);
  const hasMore = (overflow: string, size: 'Width' | 'Height') =>
    (/auto|scroll/.test(overflow) || isFlutterList(element)) &&
    native(element, `scroll${size}`) > native(element, `client${size}`) + 1;
  return hasMore(overflowY, 'Height') || hasMore(overflowX, 'Width');
}

/** A card with no role: it has words and something to press, and a sibling like it. */
function isCard(element: Element, content: Item[]): boolean {
  if (content.length < 2 || !hasAttribute(element, 'class') || tagOf(element) === 'td') return false;
  const isControl = (item: Item) => item.kind === 'control';
  const isPlain = (item: Item) => item.kind !== 'container' && !/box$/.test(item.role);
  return content.every(isPlain) && content.some(isControl) && !content.every(isControl) && hasTwin(element);
}

/** Whether a clickable element is one thing, and not a region that catches the clicks on its parts. */
function isOneThing(content: Item[]): boolean {
  const controls = content.filter(item => item.kind === 'control' && !item.isGuess).length;
  if (controls > 3 || (controls && controls === content.length)) return false;
  const isLong = content.flatMap(textsIn).join('').length > LONGEST_CLICKABLE;
  return !isLong && content.every(item => item.kind !== 'container');
}

/** With no words beside them, icons are the face of what is clickable, and no targets of their own. */
function withoutOwnIcons(content: Item[]): Item[] {
  return content.flatMap(textsIn).length ? content : content.filter(item => !item.isGuess);
}

/** A control whose whole content is clickable again is one target. */
function withoutEcho(content: Item[]): Item[] {
  const [only, another] = content;
  return only?.role === 'clickable' && !another ? only.children : content;
}

/** `skips` may leave out members of a long list, with all that is in them. */
export function sceneOf(root: Element, skips?: (member: Element) => boolean): Scene {
  const layers = modalLayers();
  const isFlutter = isFlutterPage();
  /** The text that is being added to. */
  let run: Item | undefined;

  const itemOf = (kind: Item['kind'], role: string, element: Element, layer: Item['layer']): Item => ({
    kind,
    role,
    element,
    layer,
    children: [],
    nodes: [],
    text: '',
    index: 0,
  });

  function addText(node: Text, holder: Element, into: Item[], { layer }: Surroundings): void {
    const isBlank = !node.data.trim();
    if (isBlank ? !run : styleOf(holder).visibility !== 'visible') return;
    if (!run) into.push((run = itemOf('text', 'text', holder, layer)));
    run.text += node.data;
    if (isBlank) return;
    run.nodes.push(node);
    while (run.element !== holder && !holds(run.element, holder)) run.element = parentOrHost(run.element) ?? holder;
  }

  function addContent(element: Element, into: Item[], around: Surroundings): void {
    if (OPAQUE.has(tagOf(element))) return;
    const children = flatChildren(element);
    const isLong = children.length > MANY_CHILDREN;
    for (const child of children) {
      if (isElement(child)) {
        if (!isLong || !skips || layers.some(layer => holds(child, layer)) || !skips(child)) add(child, into, around);
      } else if (isText(child) && !around.muted) addText(child, element, into, around);
    }
  }

  function classify(element: Element, around: Surroundings): Item | undefined {
    const as = (kind: Item['kind'], role: string) => itemOf(kind, role, element, around.layer);
    const role = meaningfulRole(element) ?? '';
    const tag = tagOf(element);
    if (isFrameOwner(element)) return as('frame', 'iframe');
    if (isDrawing(element) && !around.pointed && !isInteractive(element))
      return { ...as('container', tag), clickable: hearsPointer(element) };
    if (isTag(element, 'label') && element.control) {
      const input = element.control;
      if (!isHiddenBehindLabel(input) || labelsOf(input)[0] !== element) return undefined;
      return { ...as('control', meaningfulRole(input) ?? 'button'), input };
    }
    if (isInteractive(element)) return as('control', role || (tag === 'summary' ? 'button' : 'textbox'));
    const scrolls = clips(element) && canScroll(element);
    const clickable = !scrolls && looksClickable(element, around);
    if ((clickable || !around.pointed) && isShape(element, clickable)) return { ...as('control', 'shape'), clickable };
    if (tag === 'canvas') return { ...as('image', role || tag), clickable };
    if (clickable && role !== 'row' && (UNITS.has(role) || !CONTAINERS.has(role))) return as('control', 'clickable');
    if (scrolls || CONTAINERS.has(role)) {
      return { ...as('container', role || 'region'), scrolls, clickable: clickable && role === 'row' };
    }
    if (around.inClickable && isIcon(element)) return { ...as('control', 'clickable'), isGuess: true };
    if (tag === 'form') return as('container', tag);
    if (role === 'heading') return as('heading', role);
    const isPicture = role === 'img' && matches(element, '[alt], [aria-label], [aria-labelledby], [title]');
    return isPicture || GAUGES.has(role) ? as('image', role || tag) : undefined;
  }

  function add(element: Element, into: Item[], outer: Surroundings): void {
    // Flutter's canvas is no picture, since its semantics say what it shows.
    if (isFlutter && tagOf(element) === 'flt-glass-pane') return;
    const hasBox = checkVisibility(element);
    if (!hasBox && displayOf(element) !== 'contents') return;
    const display = displayOf(element);
    // Folded away, or shrunk to a dot for screen readers.
    if (hasBox && display !== 'inline' && clips(element)) {
      const { width, height } = boxOf(element);
      if ((width <= 1 || height <= 1) && !isEditorInput(element)) return;
    }
    let { layer } = outer;
    if (layers.length && layer === 'behind' && isInFront(element, layers)) layer = 'dialog';
    if (hasAttribute(element, 'inert')) layer = 'behind';
    // An ornament, such as the outline of a field with a copy of its label.
    if (layer !== 'behind' && hasAriaHidden(element) && styleOf(element).pointerEvents === 'none') return;
    const around = layer === outer.layer ? outer : { ...outer, layer };

    let item = classify(element, around);
    if (item && item.kind !== 'container' && hasBox) {
      // Widgets keep a field that nobody sees, to take part in forms.
      const isStandIn = isField(element) && hasAriaHidden(element) && attribute(element, 'tabindex') === '-1';
      if (isStandIn || (!isPointable(element) && !isEditorInput(element))) item = undefined;
    }
    const isLabel = isTag(element, 'label') && !!element.control && isPointable(element.control);
    // The listener on a region may be there for all that is in it, so only the cursor says that its parts are one.
    const isRoleless = item?.role === 'clickable' || (item?.role === 'row' && !!item.clickable);
    const isPointer = isRoleless ? styleOf(element).cursor === 'pointer' : item?.kind === 'control';
    const pointed = around.pointed || isLabel || isPointer;
    const inClickable =
      item?.kind === 'control' || isRoleless ? isRoleless && isPointer && !item?.isGuess : around.inClickable;
    const inClickableRow = item?.role === 'row' ? !!item.clickable : around.inClickableRow;
    const inner = { layer, pointed, inClickable, inClickableRow, muted: around.muted || isLabel };

    const breaks = !!item || isLabel || !/^(inline|contents|ruby)/.test(display) || tagOf(element) === 'br';
    if (breaks) run = undefined;
    const start = into.length;
    addContent(element, into, inner);
    if (!breaks) return;
    run = undefined;

    let content = into.slice(start);
    if (item?.kind === 'control') {
      content = item.role === 'clickable' ? withoutOwnIcons(content) : withoutEcho(content);
      into.length = start;
      for (const part of content) into.push(part);
    }
    if (item?.role === 'clickable' && !isOneThing(content)) {
      item = isDraggable(element) || takesDrops(element) ? itemOf('container', 'group', element, layer) : undefined;
    }
    if (!item && !pointed && isCard(element, content)) item = itemOf('container', 'listitem', element, layer);
    if (!item || (item.kind === 'container' && !content.length && !(item.clickable && item.role === 'svg'))) return;
    item.children = content;
    into.length = start;
    into.push(item);
  }

  const top: Item[] = [];
  const isReachable = renderedAncestry(root).some(element => layers.length && isInFront(element, layers));
  const layer = !layers.length ? 'page' : isReachable ? 'dialog' : 'behind';
  add(root, top, { layer, pointed: false, inClickable: false, inClickableRow: false, muted: false });
  return { top, items: link(top) };
}

function link(top: Item[]): Item[] {
  const items: Item[] = [];
  function visit(item: Item, parent?: Item): void {
    item.text = normalizeWhiteSpace(item.text);
    item.parent = parent;
    item.previous = items.at(-1);
    if (item.previous) item.previous.next = item;
    item.index = items.push(item) - 1;
    for (const child of item.children) visit(child, item);
  }
  for (const item of top) visit(item);
  return items;
}
