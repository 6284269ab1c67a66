// Tells the things that take typing apart: plain fields, and editors, whose content no one value describes.
import { aimAt } from '../actionability/geometry';
import { isContentEditable, isTextField, renderedAncestry } from '../elements/native';
import { isFlutterPage } from '../flutter';
import type { Point } from '../generated';
import { isPasswordField } from '../inspect/secrets';
import { attribute, boxOf, hasAttribute, isTag, matches, parentOrHost, rootOf, select } from '../selectors/dom';

const UNFILLABLE = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;
/** Nobody could read a field that is narrower or lower than this, in pixels. */
const LEGIBLE_PX = 6;
/** A wrapper that is larger by no more than this, in pixels, only adds a border. */
const BORDER_PX = 4;

export const editContextOf = (element: Element) => (element as { editContext?: EventTarget }).editContext ?? undefined;

/** What takes the keys: the input, or the whole of an editor. */
export function fieldOf(element: Element): Element | undefined {
  if (isTextField(element)) return UNFILLABLE.test(element.type) ? undefined : element;
  if (editContextOf(element)) return element;
  if (!isContentEditable(element)) return undefined;
  const ancestry = renderedAncestry(element);
  const outside = ancestry.findIndex(ancestor => !isContentEditable(ancestor));
  return outside < 0 ? document.body : ancestry[outside - 1];
}

export const valueOf = (field: Element) => (isTextField(field) ? field.value : '');

function isTiny(element: Element): boolean {
  const { width, height } = boxOf(element);
  return Math.min(width, height) < LEGIBLE_PX;
}

/** A code editor draws its text itself, and takes the keys in a field that is kept out of sight. */
function isOutOfSight(field: Element): boolean {
  const { opacity, zIndex } = getComputedStyle(field);
  if (opacity === '0' || Number(zIndex) < 0 || isTiny(field)) return true;
  const parent = parentOrHost(field);
  return !!parent && isTiny(parent) && getComputedStyle(parent).overflow === 'hidden';
}

export function isEditor(field: Element): boolean {
  if (!isTextField(field)) return true;
  return isTag(field, 'textarea') && !isFlutterPage() && isOutOfSight(field) && !isPasswordField(field);
}

/** What a person clicks to place the caret of an editor. */
export function surfaceOf(editor: Element): Element | undefined {
  if (!isOutOfSight(editor)) return editor;
  const around = renderedAncestry(editor).filter(it => it !== editor && !isTiny(it) && !matches(it, 'html, body'));
  const [nearest] = around;
  if (!nearest) return undefined;
  const { width, height } = boxOf(nearest);
  const wrappers = around.filter(it => boxOf(it).width <= width + BORDER_PX && boxOf(it).height <= height + BORDER_PX);
  const hasOwnRole = (it: Element) =>
    select(rootOf(it), '[role]').filter(other => attribute(other, 'role') === attribute(it, 'role')).length === 1;
  return (
    wrappers.find(it => matches(it, '[aria-label], [data-testid]')) ??
    wrappers.find(hasOwnRole) ??
    wrappers.find(it => hasAttribute(it, 'id')) ??
    nearest
  );
}

/** Whether a click at the point puts the caret somewhere else than one in the middle. */
export function placesCaret(field: Element, point: Point): boolean {
  const root = rootOf(field);
  const shadowRoots = root instanceof ShadowRoot ? [root] : [];
  const caretAt = ({ x, y }: Point) => document.caretPositionFromPoint(x, y, { shadowRoots });
  const centre = aimAt(field, undefined);
  const [here, there] = [caretAt(point), centre && caretAt(centre)];
  return here?.offsetNode !== there?.offsetNode || here?.offset !== there?.offset;
}
