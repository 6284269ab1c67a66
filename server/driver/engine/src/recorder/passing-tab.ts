// Judges whether a Tab only moved on. The next step then moves the focus just as well, and takes its place.
import { innerTextOf } from '../elements/native';
import type { Gesture } from '../generated';
import { matches } from '../selectors/dom';
import { afterHandlers } from './events';
import { onReaction } from './reactions';
import { survey } from './survey';

const UNUSABLE = ':disabled, [aria-disabled=true]';

const pageText = () => document.body && innerTextOf(document.body);

/** Of the element of the next gesture, as that begins. */
export interface AfterTab {
  wasReady: boolean;
  isPageUnchanged: boolean;
}

export class PassingTab {
  private readonly ready = new Set<Element>();
  private readonly text = pageText();
  private readonly left: Element[] = [];
  /** The page has made something of the key itself. */
  private isTaken = false;

  constructor() {
    survey({ shown: element => matches(element, UNUSABLE) || this.ready.add(element) });
  }

  /** Tabs in a row are judged together, by the page as it was before the first. */
  follow(event: KeyboardEvent, origin: Element): void {
    this.left.push(origin);
    this.isTaken = true;
    afterHandlers(event, () => (this.isTaken = event.defaultPrevented));
    onReaction(event, origin, () => (this.isTaken = true));
  }

  look(next: Element): AfterTab {
    return { wasReady: this.ready.has(next), isPageUnchanged: pageText() === this.text };
  }

  isNeedlessBefore(gesture: Gesture, next: Element, { wasReady, isPageUnchanged }: AfterTab): boolean {
    if (this.isTaken || !wasReady) return false;
    // The focus has moved within the element, as among the parts of a date.
    if (this.left.at(-1) === next && gesture.kind !== 'fill') return false;
    if (gesture.kind === 'keys' && gesture.byKeyboard) return false;
    // These leave the last field as the Tab did. But a field that was only passed through may have complained.
    const focusesFirst = /^(fill|keys|press)$/.test(gesture.kind) && this.left.length === 1;
    return focusesFirst || isPageUnchanged;
  }
}
