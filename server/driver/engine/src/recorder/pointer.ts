// Follows a button from its press to its release, and reports a click, a drag or nothing.
import { isDisabled, roleOf } from '../aria';
import { focusedElement, isContentEditable, isTextField, renderedAncestry } from '../elements/native';
import { isFlutterPage } from '../flutter';
import { SLIDER } from '../flutter/adapter/nodes';
import type { Gesture, Point } from '../generated';
import { textOf } from '../inspect/candidates';
import { isInteractive, meantBy } from '../inspect/pick';
import { withQueryCache } from '../selectors';
import { boxOf, isConnected, isTag, matches } from '../selectors/dom';
import { Drag, DRAG_STEPS, isOffCentre } from './drags';
import { fieldOf, isEditor, placesCaret, surfaceOf } from './editables';
import { afterHandlers, distance, modifiersOf, originOf, pointOf } from './events';
import type { Fields } from './fields';
import { simplified } from './path';
import type { Reporter, Start } from './reporter';
import type { Scrolls } from './scrolls';
import { aimInDrawing } from './shapes';
import { isHittable, pointMatters, positionIn } from './targets';
import { isToggle, type Toggles } from './toggles';

type Click = Extract<Gesture, { kind: 'click' }>;

const BUTTONS = ['left', 'middle', 'right'] as const;
/** A hand moves this far during a click. */
const SLIP_PX = 5;
const DOUBLE_CLICK_MS = 500;
/** Flutter takes a press of this length for a long press. A replay holds on for a little more. */
const LONG_PRESS_MS = 500;
const REPLAYED_PRESS_MS = 700;
/** Their values are the gesture, and a replayed click would open a picker or set another value. */
const PICKERS = 'select, input[type=range i], input[type=color i]';
const DRAG_CURSORS = /grab|move|resize/;

interface Press {
  start: Start;
  hit: Element;
  /** Of `hit`, which the page may remove. */
  ancestry: Element[];
  point: Point;
  button: Click['button'];
  modifiers: string[];
  /** The point within the element. */
  position: Point;
  needsPosition: boolean;
  isOffCentre: boolean;
  selection: string;
  time: number;
  /** How long it was held, if that makes it a long press. */
  delay?: number;
  /** From `mousedown`, which does not come if the page cancels `pointerdown`. */
  detail?: number;
  drag?: Drag;
  isNativeDrag?: boolean;
  /** Where it has been, within a canvas or an SVG. */
  path?: Point[];
  isInEditor?: boolean;
}

const selectedText = () => getSelection()?.toString() ?? '';

function isOnScrollbar(hit: Element, { x, y }: Point): boolean {
  const { clientWidth, clientHeight, clientLeft, clientTop } = hit;
  if (hit === document.documentElement) return x >= clientWidth || y >= clientHeight;
  const style = getComputedStyle(hit);
  if (!/auto|scroll/.test(style.overflow) || !(hit instanceof HTMLElement)) return false;
  const box = boxOf(hit);
  const [left, top] = [box.x + clientLeft, box.y + clientTop];
  const [right, bottom] = [
    box.right - parseFloat(style.borderRightWidth),
    box.bottom - parseFloat(style.borderBottomWidth),
  ];
  return (x >= left + clientWidth + 1 && x < right) || (y >= top + clientHeight + 1 && y < bottom);
}

/** A label stands for its control, if a replay can click that. */
function subjectOf(hit: Element): Element {
  const ancestry = renderedAncestry(hit);
  const select = ancestry.find(element => isTag(element, 'select'));
  if (select) return select;
  const nearest = ancestry.find(element => isTag(element, 'label') || isInteractive(element));
  if (!nearest || !isTag(nearest, 'label') || !nearest.control) return meantBy(hit);
  return isHittable(nearest.control) ? nearest.control : nearest;
}

export class Pointer {
  private press?: Press;
  private lastClick?: { start: Start; click: Click };
  /** A release that may be the second of a double click, which only the `click` event can tell. */
  private undecided?: Press;
  private pressInEditor?: Press;

  constructor(
    private readonly reporter: Reporter,
    private readonly toggles: Toggles,
    private readonly fields: Fields,
    private readonly scrolls: Scrolls,
  ) {}

  down(event: PointerEvent): void {
    this.toggles.forget();
    this.take();
    this.undecided = undefined;
    const hit = originOf(event);
    const point = pointOf(event);
    const button = BUTTONS[event.button];
    if (!button || !event.isPrimary) return;
    if (isOnScrollbar(hit, point)) return this.scrolls.begin(hit);
    this.reporter.begin();
    if (this.repeatInEditor(event)) return;
    withQueryCache(() => {
      const meant = subjectOf(hit);
      const aim = aimInDrawing(meant, hit, this.reporter);
      const element = aim?.element ?? meant;
      // Flutter's slider follows the pointer by itself, and disables its input meanwhile.
      if (!matches(element, SLIDER)) {
        if (isDisabled(isTag(element, 'label') ? (element.control ?? element) : element)) return;
        if (button === 'left' && matches(element, PICKERS)) return this.fields.openPicker(element);
      }
      const ancestry = renderedAncestry(hit);
      const isInside = ancestry.includes(element);
      const position = positionIn(element, point);
      const start = this.reporter.start(element);
      if (isInside && fieldOf(element) === element && placesCaret(element, point)) start.caret = position;
      start.wasLocked = isTextField(element) && element.readOnly;
      const isInEditor = isContentEditable(element) && fieldOf(element) === element;
      this.press = {
        start,
        hit,
        ancestry,
        point,
        button,
        modifiers: modifiersOf(event),
        position,
        needsPosition:
          (isInEditor && !!start.caret) || (aim?.needsPosition ?? (isInside && pointMatters(element, hit))),
        path: matches(element, 'canvas, svg') ? [position] : undefined,
        isInEditor,
        isOffCentre: isInside && isOffCentre(element, point),
        selection: selectedText(),
        time: event.timeStamp,
      };
    });
    // A context menu opens on the press, and the browser's own keeps the release from the page.
    if (button === 'right') this.cutShort();
  }

  mouseDown(event: MouseEvent): void {
    if (this.press) this.press.detail = event.detail;
  }

  move(event: PointerEvent): void {
    const { press } = this;
    press?.path?.push(positionIn(press.start.element, pointOf(event)));
    if (press && distance(press.point, pointOf(event)) > SLIP_PX) this.dragOf(press);
  }

  scrolled(): void {
    this.press?.drag?.scrolled();
  }

  up(event: PointerEvent): void {
    const press = this.take();
    if (!press) return;
    if (isFlutterPage() && event.timeStamp - press.time >= LONG_PRESS_MS) press.delay = REPLAYED_PRESS_MS;
    this.aimAtEditor(press);
    const { element } = press.start;
    const isOnIt = renderedAncestry(originOf(event)).some(at => at === element || at === press.hit);
    if (press.drag && !this.isSlip(press, press.drag, isOnIt)) {
      if (press.isInEditor) this.reportSelecting(press, pointOf(event));
      else if (this.isDrag(press, press.drag)) this.reportDrag(press, pointOf(event));
    } else if (press.button === 'left' && !press.modifiers.length && isToggle(element) && isOnIt) {
      this.lastClick = undefined;
      this.toggles.expect(press.start, this.clickOf(press));
    } else if (press.detail === undefined && isOnIt && this.mayRepeat(press)) {
      this.undecided = press;
      afterHandlers(event, () => isConnected(press.hit) || this.decide(1));
    } else this.reportClick(press);
  }

  /** `count` is the `detail` of the click. */
  decide(count: number): void {
    const press = this.undecided;
    this.undecided = undefined;
    if (press) this.reportClick({ ...press, detail: count });
  }

  /** The release will not come to this document. */
  cutShort(): void {
    const press = this.take();
    if (press && !press.drag) this.reportClick(press);
  }

  /** The browser has taken the pointer, to scroll or to drag. */
  cancel(): void {
    if (!this.press?.isNativeDrag) this.take();
  }

  /** The press has edited a field, as the arrows of a number do, and the edit is the gesture. */
  edited(field: Element): void {
    if (this.press?.start.element === field) this.take();
  }

  dragStart(event: DragEvent): void {
    const { press } = this;
    const isOfText = !(event.composedPath()[0] instanceof Element) || (press && isTextField(press.start.element));
    if (!press || isOfText) return void this.take();
    press.isNativeDrag = true;
    this.dragOf(press);
  }

  drop(event: DragEvent): void {
    const press = this.take();
    if (press?.isNativeDrag) this.reportDrag(press, pointOf(event));
  }

  /** A list that sorts itself as the item passes needs no drop. */
  dragEnd(event: DragEvent): void {
    if (this.press?.drag?.hasMoved(this.press.start.element)) this.drop(event);
    else this.take();
  }

  private take(): Press | undefined {
    const { press } = this;
    this.press = undefined;
    press?.drag?.end();
    return press;
  }

  /** A code editor times a double click by the clock, so the second press must not be held up by a new look. */
  private repeatInEditor(event: PointerEvent): boolean {
    const first = this.pressInEditor;
    if (!first || first.start !== this.reporter.last.start || first.button !== BUTTONS[event.button]) return false;
    if (event.timeStamp - first.time > DOUBLE_CLICK_MS || distance(first.point, pointOf(event)) > SLIP_PX) return false;
    this.press = { ...first, modifiers: modifiersOf(event), time: event.timeStamp, detail: undefined, drag: undefined };
    return true;
  }

  /** The lines of a code editor come and go, so a press that has given it the focus is on the editor as a whole. */
  private aimAtEditor(press: Press): void {
    const focused = focusedElement();
    if (!focused || fieldOf(focused) !== focused || isContentEditable(focused) || !isEditor(focused)) return;
    const surface = surfaceOf(focused);
    const { element } = press.start;
    if (!surface || !press.ancestry.includes(surface) || (element !== surface && isInteractive(element))) return;
    const isRepeat = press.start === this.pressInEditor?.start;
    this.pressInEditor = press;
    if (isRepeat) return;
    const target = this.reporter.describe(surface, textOf(surface));
    press.start = { ...press.start, element: surface, target, scroll: undefined };
    press.position = positionIn(surface, press.point);
    press.needsPosition = true;
    press.isInEditor = true;
  }

  /** What is selected in an editor decides what the next key or button does. */
  private reportSelecting({ start, position }: Press, point: Point): void {
    const { element, target } = start;
    const toPosition = positionIn(element, point);
    this.lastClick = undefined;
    this.reporter.report(start, { kind: 'drag', target, to: target, position, toPosition, steps: DRAG_STEPS });
  }

  private dragOf(press: Press): Drag {
    return (press.drag ??= new Drag(press.start.element, this.reporter));
  }

  /** The pointer slid a little on a button, which takes that for a click. */
  private isSlip({ start: { element }, needsPosition, selection }: Press, drag: Drag, isOnIt: boolean): boolean {
    if (!isOnIt || needsPosition || drag.hasMoved(element) || roleOf(element) === 'slider') return false;
    if (isTextField(element) && !matches(element, '[type=button], [type=submit], [type=checkbox], [type=radio]')) {
      return false;
    }
    return [selection, ''].includes(selectedText()) && !DRAG_CURSORS.test(getComputedStyle(element).cursor);
  }

  private isDrag({ start: { element }, selection, button }: Press, drag: Drag): boolean {
    if (matches(element, SLIDER)) return button === 'left';
    if (button !== 'left' || matches(element, 'html, body, input, textarea') || isContentEditable(element))
      return false;
    if (!isConnected(element) || drag.hasMoved(element)) return true;
    const { cursor, userSelect, touchAction } = getComputedStyle(element);
    if (DRAG_CURSORS.test(cursor)) return true;
    if (![selection, ''].includes(selectedText())) return false;
    // A sweep over an empty part of the page, which takes no notice, is nothing.
    return drag.hasChangedPage || matches(element, 'canvas') || userSelect === 'none' || touchAction === 'none';
  }

  private reportDrag(press: Press, point: Point): void {
    const { start, isNativeDrag = false } = press;
    const points = press.path && !press.drag?.hasMoved(start.element) ? simplified(press.path) : [];
    this.lastClick = undefined;
    if (!isNativeDrag && points.length > 2) {
      return this.reporter.report(start, { kind: 'draw', target: start.target, points });
    }
    const needsPosition = press.needsPosition || (!isNativeDrag && press.isOffCentre);
    const position = needsPosition ? press.position : undefined;
    const drop = withQueryCache(() => this.dragOf(press).dropAt(point, isNativeDrag));
    this.reporter.report(start, { kind: 'drag', target: start.target, position, ...drop });
  }

  private clickOf({ start, button, modifiers, needsPosition, position, delay }: Press): Click {
    const { target } = start;
    return {
      kind: 'click',
      target,
      button,
      modifiers,
      count: 1,
      delay,
      position: needsPosition ? position : undefined,
    };
  }

  private mayRepeat({ start, button }: Press): boolean {
    const last = this.lastClick;
    return last?.start.element === start.element && last.click.button === button;
  }

  /** A double click is replayed from where its first click began, whatever that one changed. */
  private reportClick(press: Press): void {
    const first = (press.detail ?? 1) > 1 && this.mayRepeat(press) ? this.lastClick : undefined;
    const click = first ? { ...first.click, count: first.click.count + 1 } : this.clickOf(press);
    const start = first?.start ?? press.start;
    this.lastClick = { start, click };
    this.reporter.report(start, click);
  }
}
