// Notes how things stand when a gesture starts, and reports it once it is known what it was.
import type { Gesture, GestureTarget, Point, Preferences } from '../generated';
import { textOf } from '../inspect/candidates';
import { isContentEditable, isTextField, renderedAncestry } from '../elements/native';
import { send } from './binding';
import { markBaseline } from './changes';
import { reportFacts } from './facts';
import type { Hovers, Reveal } from './hovers';
import { PassingTab, type AfterTab } from './passing-tab';
import type { Scrolls } from './scrolls';
import { describe } from './targets';

/** An element as it was when a gesture on it began. */
export interface Start {
  element: Element;
  target: GestureTarget;
  hovers: { reveal: Reveal; target: GestureTarget }[];
  scroll?: Gesture;
  afterTab?: AfterTab;
  /** The point of a click in a field, if the middle would put the caret elsewhere. */
  caret?: Point;
  /** A field that took no typing until it was clicked. */
  wasLocked?: boolean;
}

/** The last step, as far as this document knows it. */
export interface Reported {
  start?: Start;
  gesture?: Gesture;
  tab?: PassingTab;
}

interface ReportOptions {
  synthetic?: boolean;
  /** It takes the place of the last step. */
  replaces?: boolean;
}

export class Reporter {
  last: Reported = {};
  private hasArrived = false;

  constructor(
    public preferences: Preferences,
    private readonly hovers: Hovers,
    private readonly scrolls: Scrolls,
  ) {}

  arrive(): void {
    this.hasArrived = true;
    send({ type: 'arrived' });
  }

  /** A button or a key has gone down. The engine's own operations are no such thing. */
  begin(): void {
    send({ type: 'began' });
  }

  /** A step has come from elsewhere, so nothing that follows is a part of an earlier one. */
  interrupt(): void {
    this.last = {};
  }

  describe(element: Element, passing?: string): GestureTarget {
    return describe(element, this.preferences, passing);
  }

  /** For a gesture that has no element. */
  startUnaimed(): void {
    this.prepare();
    reportFacts(this.hovers.revealed());
  }

  /** To be called ahead of the page's handlers. */
  start(element: Element): Start {
    this.startUnaimed();
    return this.aimAt(element);
  }

  /** For a gesture that is heard of only once its element has changed. */
  startLate(element: Element): Start {
    this.prepare();
    return this.aimAt(element);
  }

  private prepare(): void {
    if (!this.hasArrived) this.arrive();
    markBaseline();
    this.hovers.interrupt();
  }

  private aimAt(element: Element): Start {
    const hovers = this.hovers.leadingTo(element).map(reveal => {
      const isAround = renderedAncestry(reveal.revealed).includes(reveal.trigger);
      return { reveal, target: this.describe(reveal.trigger, isAround ? textOf(reveal.revealed) : '') };
    });
    const target = this.describe(element);
    const [first] = hovers;
    const journey = this.scrolls.leadingTo(first?.reveal.trigger ?? element, first?.reveal.revealed);
    const list = journey?.list && this.describe(journey.list, textOf(journey.list));
    const scroll: Gesture | undefined = journey && { ...journey, kind: 'scroll', list, until: first?.target ?? target };
    return { element, target, hovers, scroll, afterTab: this.last.tab?.look(element) };
  }

  report(start: Start | undefined, gesture: Gesture, { synthetic = false, replaces }: ReportOptions = {}): void {
    const leading = start ? this.takeLeading(start) : [];
    for (const gesture of leading) send({ type: 'gesture', gesture, synthetic });
    this.hovers.interrupt();
    this.scrolls.end();
    // The click that gives a field the focus is dropped, so a replay's pointer is not there.
    const isDropped = start && (isTextField(start.element) || isContentEditable(start.element));
    if (gesture.kind === 'check' || (gesture.kind === 'click' && !isDropped)) this.hovers.stand(start?.element);
    replaces = !leading.length && (replaces || this.passesOverTab(start, gesture));
    this.last = { start, gesture };
    send({ type: 'gesture', gesture, synthetic, replaces });
  }

  /** To be called ahead of the page's handlers. */
  reportTab(event: KeyboardEvent, start: Start, press: Gesture): void {
    const earlier = this.passesOverTab(start, press) ? this.last.tab : undefined;
    this.report(start, press);
    this.last.tab = earlier ?? new PassingTab();
    this.last.tab.follow(event, start.element);
  }

  private passesOverTab(start: Start | undefined, gesture: Gesture): boolean {
    return !!start?.afterTab && !!this.last.tab?.isNeedlessBefore(gesture, start.element, start.afterTab);
  }

  /** The steps that bring the element into being. They are sent once. */
  private takeLeading(start: Start): Gesture[] {
    const leading = start.scroll ? [start.scroll] : [];
    start.scroll = undefined;
    const hovered = new Set<number>();
    for (const { reveal, target } of start.hovers.splice(0)) {
      reveal.isReplayed = true;
      if (!hovered.has(target.element)) leading.push({ kind: 'hover', target });
      hovered.add(target.element);
    }
    return leading;
  }
}
