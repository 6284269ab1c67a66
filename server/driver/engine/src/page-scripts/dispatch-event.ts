// `dispatchEvent`: builds an event of the class that Playwright picks for its type, and dispatches it.

type Init = Record<string, unknown>;

/** Any other type makes a plain `Event`, even `input`, `contextmenu` and `mouseenter`, as it does in Playwright. */
const TYPES_BY_CLASS = {
  MouseEvent: 'auxclick click dblclick mousedown mouseleave mousemove mouseout mouseover mouseup mousewheel',
  WheelEvent: 'wheel',
  KeyboardEvent: 'keydown keypress keyup textInput',
  TouchEvent: 'touchcancel touchend touchmove touchstart',
  PointerEvent:
    'gotpointercapture lostpointercapture pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerup',
  FocusEvent: 'blur focus',
  DragEvent: 'drag dragend dragenter dragexit dragleave dragover dragstart drop',
  DeviceOrientationEvent: 'deviceorientation deviceorientationabsolute',
  DeviceMotionEvent: 'devicemotion',
};

function eventClass(type: string): new (type: string, init: Init) => Event {
  const names = Object.keys(TYPES_BY_CLASS) as (keyof typeof TYPES_BY_CLASS)[];
  const name = names.find(name => TYPES_BY_CLASS[name].split(' ').includes(type));
  return globalThis[name ?? 'Event'];
}

function toTouches(points: unknown, target: EventTarget): Touch[] | undefined {
  return (points as (Touch | TouchInit)[] | undefined)?.map(point =>
    point instanceof Touch ? point : new Touch({ ...point, target: point.target ?? target }),
  );
}

export default function dispatchEvent(target: Node, { type, init }: { type: string; init?: Init }): void {
  const fields: Init = { bubbles: true, cancelable: true, composed: true, ...init };
  const EventClass = eventClass(type);
  if (EventClass === globalThis.TouchEvent)
    for (const list of ['touches', 'targetTouches', 'changedTouches']) fields[list] = toTouches(fields[list], target);
  target.dispatchEvent(new EventClass(type, fields));
}
