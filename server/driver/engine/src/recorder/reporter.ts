// Notes how things stand when a gesture starts, and reports it once it is known what it was.
import type { Gesture, GestureTarget, Preferences } from '../generated';
import { textOf } from '../inspect/candidates';
import { isContentEditable, isTextField, renderedAncestry } from '../elements/native';
import { send } from './binding';
import { markBaseline } from './changes';
import { reportFacts } from './facts';
import type { Hovers, Reveal } from './hovers';
import { describe } from './targets';

/** An element as it was when a gesture on it began. */
export interface Start {
  element: Element;
  target: GestureTarget;
  hovers: { reveal: Reveal; target: GestureTarget }[];
}

export class Reporter {
  /** The start that the edits of one field share. They become one step, which replays before the first of them. */
  private editing?: Start;
  private hasArrived = false;

  constructor(
    public preferences: Preferences,
    private readonly hovers: Hovers,
  ) {}

  arrive(): void {
    this.hasArrived = true;
    send({ type: 'arrived' });
  }

  /** A button or a key has gone down. The engine's own operations are no such thing. */
  begin(): void {
    send({ type: 'began' });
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
    return { element, target: this.describe(element), hovers };
  }

  startEdit(field: Element): Start {
    if (this.editing?.element !== field) this.editing = this.start(field);
    return this.editing;
  }

  report(start: Start | undefined, gesture: Gesture, synthetic = false): void {
    const hovered = new Set<number>();
    for (const { reveal, target } of start?.hovers.splice(0) ?? []) {
      reveal.isReplayed = true;
      if (!hovered.has(target.element)) send({ type: 'gesture', gesture: { kind: 'hover', target }, synthetic });
      hovered.add(target.element);
    }
    this.hovers.interrupt();
    const isDropped = start && (isTextField(start.element) || isContentEditable(start.element));
    if (gesture.kind === 'check' || (gesture.kind === 'click' && !isDropped)) this.hovers.stand(start?.element);
    // The click that gives a field the focus is dropped, so the edits stand in its place.
    const leadsToEdits = gesture.kind === 'fill' || (gesture.kind === 'click' && gesture.button === 'left');
    if (!leadsToEdits) this.editing = undefined;
    else if (this.editing?.element !== start?.element) this.editing = start;
    send({ type: 'gesture', gesture, synthetic });
  }
}
