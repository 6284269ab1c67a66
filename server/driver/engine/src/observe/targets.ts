// Tells what an element with no role is there for: to be clicked, dragged, dropped on or pointed at.
import { styleOf } from '../aria/visibility';
import { isContentEditable, isField } from '../elements/native';
import { nodeById, type ElementId } from '../elements/registry';
import {
  attribute,
  boxOf,
  closest,
  hasAttribute,
  matches,
  nextElement,
  parentElement,
  previousElement,
  tagOf,
  textContent,
} from '../selectors/dom';

const CLICKS = /click|contextmenu|(mouse|pointer)up/;
const PRESSES = /(mouse|pointer)down|touchstart|dragstart/;
const DRAG_CURSOR = /^(move|grab|all-scroll|.+-resize)$/;
const SHAPES = 'circle, ellipse, rect, polygon, polyline, line, text';
/** In pixels. */
const LARGEST_ICON = 48;

/** The events that the page's own script listens for, which only the driver can see. */
let listeners = new WeakMap<Node, string>();

export function noteListeners(all: [ElementId, string][]): void {
  listeners = new WeakMap();
  for (const [id, types] of all) {
    const node = nodeById(id);
    if (node) listeners.set(node, types);
  }
}

const hears = (element: Element | null, types: RegExp) => !!element && types.test(listeners.get(element) ?? '');
const hasClass = (element: Element, pattern: RegExp) => pattern.test(attribute(element, 'class') ?? '');

export const signatureOf = (element: Element) =>
  `${tagOf(element)}.${attribute(element, 'class')?.split(' ')[0] ?? ''}`;

export function hasTwin(element: Element): boolean {
  const siblings = [previousElement(element), nextElement(element)];
  return siblings.some(other => other && signatureOf(other) === signatureOf(element));
}

export const hearsPointer = (element: Element) =>
  hasAttribute(element, 'onclick') || hears(element, CLICKS) || hears(element, PRESSES);

/** A code editor takes its keys in an element that has no size, and draws the text beside it. */
export const isEditorInput = (element: Element) => !!Reflect.get(element, 'editContext');

export function isDraggable(element: Element): boolean {
  if (attribute(element, 'draggable') === 'true') return true;
  if (hasClass(element, /draggable(?!-)|(drag|sortable|resizable|slider)[-_]?handle/i)) return true;
  const parent = parentElement(element);
  const { cursor } = styleOf(element);
  if (DRAG_CURSOR.test(cursor) && parent && styleOf(parent).cursor !== cursor) return true;
  // A sortable list listens on behalf of its items.
  return hears(parent, PRESSES) && hears(parent, /dragover/) && hasTwin(element);
}

export const takesDrops = (element: Element) =>
  (hears(element, /drop/) && !isField(element) && !isContentEditable(element)) ||
  hasClass(element, /droppable(?!-)|drop[-_]?(zone|target|area)\b/i);

function hasIconSize(element: Element): boolean {
  const { width, height } = boxOf(element);
  return width <= LARGEST_ICON && height <= LARGEST_ICON;
}

export function isIcon(element: Element): boolean {
  if (textContent(element)?.trim() || !hasIconSize(element)) return false;
  if (matches(element, 'svg, img, i')) return true;
  const { backgroundImage, maskImage, content } = styleOf(element);
  const glyph = getComputedStyle(element, '::before').content;
  return backgroundImage !== 'none' || maskImage !== 'none' || content !== 'normal' || /^"[^"]/.test(glyph);
}

/** An `<svg>` whose parts may matter, unlike those of an icon or a labelled picture. */
export const isDrawing = (element: Element) =>
  tagOf(element) === 'svg' && !hasIconSize(element) && !matches(element, '[aria-hidden=true], [role=img]');

/** Logos and ornaments are made of paths, so a path counts only if something shows that it can be used. */
export function isShape(element: Element, isUsable: boolean): boolean {
  const drawing = matches(element, isUsable ? `${SHAPES}, path` : SHAPES) && closest(element, 'svg');
  return !!drawing && (isUsable ? !hasIconSize(drawing) : isDrawing(drawing));
}
