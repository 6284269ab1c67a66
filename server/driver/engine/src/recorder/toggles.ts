// Tells a `check` from a mere click, by what has become of the box once the page has handled it.
import { checkedState, isVisible, roleOf } from '../aria';
import type { Gesture } from '../generated';
import { isConnected, isTag, matches } from '../selectors/dom';
import { afterHandlers, originOf } from './events';
import type { Reporter, Start } from './reporter';

export const isNativeToggle = (element: Element): element is HTMLInputElement =>
  matches(element, 'input[type=checkbox i], input[type=radio i]');

export const isToggle = (element: Element) =>
  isNativeToggle(element) || /^(checkbox|radio|switch)$/.test(roleOf(element) ?? '');

/** Playwright goes by `checked` even where a native box shows as mixed. */
const isChecked = (box: Element) => (isNativeToggle(box) ? box.checked : checkedState(box) === true);

interface Attempt {
  start: Start;
  wasChecked: boolean;
  /** What to report if `check` would not replay. */
  otherwise: Gesture;
}

export class Toggles {
  private attempt?: Attempt;
  /** An arrow key on a radio button, which clicks its neighbour. */
  private arrow?: Gesture;

  constructor(private readonly reporter: Reporter) {}

  /** A click on the box is about to come. */
  expect(start: Start, otherwise: Gesture): void {
    this.attempt = { start, wasChecked: isChecked(start.element), otherwise };
  }

  expectNeighbour(press: Gesture): void {
    this.arrow = press;
  }

  /** Another gesture starts. */
  forget(): void {
    this.attempt = this.arrow = undefined;
  }

  click(event: MouseEvent): void {
    const origin = originOf(event);
    if (this.arrow && isNativeToggle(origin)) {
      this.attempt = { start: this.reporter.startLate(origin), wasChecked: false, otherwise: this.arrow };
      this.arrow = undefined;
    }
    const { attempt } = this;
    if (!attempt) return;
    const box = attempt.start.element;
    const conclude = () => this.conclude(attempt);
    if (!isTag(box, 'input')) return afterHandlers(event, conclude);
    if (origin !== box) {
      // A label passes the click on, unless the page stops it.
      return afterHandlers(event, () => (event.defaultPrevented || !isConnected(box)) && conclude());
    }
    afterHandlers(event, () => {
      if (event.defaultPrevented) this.conclude(attempt, false);
      else if (!isConnected(box) || box.checked === attempt.wasChecked) conclude();
    });
    // `change` does not leave a shadow root.
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    box.getRootNode().addEventListener('change', seen => seen.isTrusted && afterHandlers(seen, conclude), options);
    setTimeout(() => listening.abort());
  }

  private conclude(attempt: Attempt, isAllowed = true): void {
    if (this.attempt !== attempt) return;
    this.attempt = undefined;
    const { start, wasChecked, otherwise } = attempt;
    const { element, target } = start;
    const checked = isChecked(element);
    // `check` looks at the box afterwards, so one that has gone would fail it.
    const replays = isAllowed && checked !== wasChecked && isConnected(element) && isVisible(element);
    this.reporter.report(start, replays ? { kind: 'check', target, checked } : otherwise);
  }
}
