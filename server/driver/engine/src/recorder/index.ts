// Starts and stops recording in this document, and hands each trusted event to the part that follows it.
// It only listens: it never stops, adds or delays an event, and never writes to the DOM.
import { focusedElement } from '../elements/native';
import { isFlutterPage } from '../flutter';
import type { FilePayload, Preferences } from '../generated';
import type { Handlers } from '../ops/op';
import { done } from '../request/outcome';
import { changes, forgetBaseline } from './changes';
import { originOf } from './events';
import { facts, reportFacts } from './facts';
import { Fields } from './fields';
import { Hovers } from './hovers';
import { Keys } from './keys';
import { Pointer } from './pointer';
import { Reporter } from './reporter';
import { Scrolls } from './scrolls';
import { Toggles } from './toggles';
import { Typing } from './typing';

type Listeners = { [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void };

/** Wheel events that are closer together than this are one turn. */
const WHEEL_PAUSE_MS = 500;

class Recorder {
  readonly reporter: Reporter;
  readonly fields: Fields;
  readonly hovers = new Hovers();
  private readonly listeners: Listeners;
  private readonly stopping = new AbortController();
  /** `document.open()` drops listeners, but not observers. */
  private readonly rewrites = new MutationObserver(() => this.listen());

  constructor(preferences: Preferences) {
    const { hovers } = this;
    const scrolls = new Scrolls();
    const reporter = (this.reporter = new Reporter(preferences, hovers, scrolls));
    const typing = new Typing(reporter, this.stopping.signal);
    const fields = (this.fields = new Fields(reporter, typing));
    const toggles = new Toggles(reporter);
    const pointer = new Pointer(reporter, toggles, fields, scrolls);
    const keys = new Keys(reporter, toggles, fields, typing, scrolls);
    let wheelTime = -Infinity;
    this.listeners = {
      pointerover: event => {
        if (!event.relatedTarget) reporter.arrive();
        for (const node of event.composedPath()) if (node instanceof ShadowRoot) this.enterShadow(node);
        hovers.enter(event);
        scrolls.meet(originOf(event));
      },
      pointermove: event => {
        hovers.move(event);
        pointer.move(event);
      },
      pointerdown: event => {
        typing.pointerDown();
        pointer.down(event);
      },
      mousedown: event => pointer.mouseDown(event),
      pointerup: event => pointer.up(event),
      pointercancel: () => pointer.cancel(),
      click: event => {
        pointer.decide(event.detail);
        toggles.click(event);
      },
      dblclick: event => fields.doubleClick(event),
      auxclick: event => pointer.decide(event.detail),
      dragstart: event => pointer.dragStart(event),
      drop: event => pointer.drop(event),
      dragend: event => pointer.dragEnd(event),
      wheel: event => {
        if (event.timeStamp - wheelTime > WHEEL_PAUSE_MS) reportFacts(hovers.revealed());
        wheelTime = event.timeStamp;
        hovers.wheeled();
        scrolls.begin(originOf(event));
      },
      scroll: event => {
        scrolls.scrolled(event);
        hovers.scrolled();
        pointer.scrolled();
      },
      focusin: event => {
        if (!event.relatedTarget) reporter.arrive();
        typing.focus(originOf(event));
      },
      keydown: event => keys.down(event),
      keypress: event => typing.keyPress(event),
      keyup: event => typing.keyUp(event),
      compositionstart: () => typing.compositionStart(),
      compositionend: event => typing.compositionEnd(event),
      beforeinput: event => typing.beforeInput(event),
      paste: event => typing.paste(event),
      cut: event => typing.cut(event),
      input: event => {
        pointer.edited(originOf(event));
        fields.input(event);
      },
    };
    addEventListener('DOMContentLoaded', isFlutterPage, { signal: this.stopping.signal });
    isFlutterPage();
    this.listen();
    this.rewrites.observe(document, { childList: true });
    hovers.watch(document);
    const focused = focusedElement();
    if (focused) typing.focus(focused);

    // A page that leaves on the press never sees the release.
    const { navigation } = window as { navigation?: EventTarget };
    const leave = (event: Event & { destination?: { sameDocument: boolean } }) =>
      event.destination?.sameDocument || pointer.cutShort();
    navigation?.addEventListener('navigate', leave, { signal: this.stopping.signal });
  }

  stop(): void {
    this.stopping.abort();
    this.rewrites.disconnect();
    this.hovers.stop();
  }

  private readonly dispatch = (event: Event): void => {
    const listener = this.listeners[event.type as keyof Listeners] as (event: Event) => void;
    // A Flutter app may have started since the last event, and has nothing to record until it is noticed.
    isFlutterPage();
    if (event.isTrusted) listener(event);
  };

  private listenOn(target: EventTarget, type: string): void {
    target.addEventListener(type, this.dispatch, { capture: true, passive: true, signal: this.stopping.signal });
  }

  private listen(): void {
    for (const type of Object.keys(this.listeners)) this.listenOn(window, type);
  }

  /** Neither a move from one element of a shadow tree to another, nor a scroll, is announced outside it. */
  private enterShadow(root: ShadowRoot): void {
    this.listenOn(root, 'pointerover');
    this.listenOn(root, 'scroll');
    this.hovers.watch(root);
  }
}

let recorder: Recorder | undefined;

export function record(preferences: Preferences | null): void {
  if (!preferences) {
    recorder?.stop();
    recorder = undefined;
    forgetBaseline();
  } else if (recorder) {
    recorder.reporter.preferences = preferences;
    recorder.reporter.interrupt();
  } else recorder = new Recorder(preferences);
}

/** The engine has chosen options, and is about to tell the page. */
export const recordSelect = (select: HTMLSelectElement) => recorder?.fields.select(select, true);

/** The engine has set files, and is about to tell the page. */
export const recordFiles = (input: HTMLInputElement, files: FilePayload[]) => recorder?.fields.upload(input, files);

export const recorderHandlers = {
  changes: (_, op) => done(changes(op.preferences, op.limit)),
  facts: () => done(facts(recorder?.hovers.revealed())),
} satisfies Partial<Handlers>;
