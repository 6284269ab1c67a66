// Remembers which element the pointer was on when something appeared, so that a gesture inside it can hover there first.
import { isVisible } from '../aria';
import { renderedAncestry } from '../elements/native';
import type { Point } from '../generated';
import { hasOwnText } from '../inspect/candidates';
import { isInteractive, meantBy } from '../inspect/pick';
import { boxOf, isConnected, isElement, matches, parentOrHost } from '../selectors/dom';
import { distance, originOf, pointOf } from './events';
import { shownByHover } from './hover-rules';
import { isConcealed, survey } from './survey';

export interface Reveal {
  trigger: Element;
  revealed: Element;
  /** A replay's pointer will have been there already. */
  isReplayed: boolean;
}

/** The time that the pointer spends on one element. */
interface Stay {
  element: Element;
  /** What the page's handlers showed as the pointer arrived. */
  answers: Set<Element>;
  /** What had appeared shortly after that. Absent until then. */
  prompt?: Set<Element>;
  /** A page that is loading changes by itself. */
  isInLoadedPage: boolean;
}

/** A menu or a tooltip is at most this far from what opens it, in pixels. */
const NEARBY = 32;
/** A container that is taller than this is no row or card. */
const ITEM_HEIGHT = 320;
/** A page takes no longer than this to answer a hover, unless it is with a popup. */
const PROMPT_MS = 400;
const MOST_ADDED = 200;
const MAX_RECENT = 20;
/** Surveys may take this share of the time, on a page that keeps changing. */
const SURVEY_SHARE = 0.1;
const CHEAP_SURVEY_MS = 8;

const holds = (outer: Element, inner: Element) => renderedAncestry(inner).includes(outer);

/** What has a name makes a better step than the padding around it. */
const fitness = (element: Element) => (isInteractive(element) ? 2 : hasOwnText(element) ? 1 : 0);

function isNearby(a: Element, b: Element): boolean {
  const [one, other] = [boxOf(a), boxOf(b)];
  const across = Math.max(one.left - other.right, other.left - one.right);
  const down = Math.max(one.top - other.bottom, other.top - one.bottom);
  return Math.max(across, down) <= NEARBY;
}

function sharesItem(revealed: Element, trigger: Element): boolean {
  const outer = new Set(renderedAncestry(revealed));
  const shared = renderedAncestry(trigger).find(element => outer.has(element));
  return !!shared && !matches(shared, 'html, body, main') && boxOf(shared).height <= ITEM_HEIGHT;
}

/** Tells a menu that opened after a delay from content that happened to arrive while the pointer passed by. */
function belongsTo(revealed: Element, trigger: Element, isPrompt: boolean): boolean {
  if (matches(revealed, 'dialog, [role=dialog][aria-modal=true]')) return false;
  const floats = (element: Element) => /absolute|fixed/.test(getComputedStyle(element).position);
  // A portal's wrapper has no size of its own.
  const parts = [revealed, ...Array.from(revealed.children).slice(0, 3)];
  const popup = parts.find(floats);
  return popup
    ? boxOf(popup).width < innerWidth && isNearby(popup, trigger)
    : isPrompt && sharesItem(revealed, trigger);
}

export class Hovers {
  private readonly reveals = new WeakMap<Element, Reveal>();
  private readonly observer = new MutationObserver(records => this.noteChanges(records));
  private readonly concealed = new Set<Element>();
  private readonly added = new Set<Element>();
  private styled = new Set<Element>();
  private recent: Element[] = [];
  private under?: Element;
  /** Absent after a gesture, which is then the likelier cause of whatever appears. */
  private stay?: Stay;
  private isArriving = false;
  private point?: Point;
  private isStale = true;
  private nextSurveyAt = 0;

  watch(tree: Node): void {
    this.observer.observe(tree, { subtree: true, childList: true, attributes: true });
  }

  stop(): void {
    this.observer.disconnect();
  }

  scrolled(): void {
    this.isStale = true;
  }

  /** The rows that a list draws as it scrolls are no answer to the pointer. */
  wheeled(): void {
    this.endStay();
  }

  /** Runs ahead of the page's handlers, but `:hover` is in force already. */
  enter(event: PointerEvent): void {
    const hit = originOf(event);
    if (hit === this.under || event.buttons) return;
    this.under = hit;
    const element = meantBy(hit);
    this.noteStyled(event, element);
    this.endStay(element);
    this.refresh();
    // An element that comes to lie under a resting pointer was not sought out.
    const hasMoved = !this.point || distance(this.point, pointOf(event)) > 0;
    const stay: Stay = { element, answers: new Set(), isInLoadedPage: document.readyState === 'complete' };
    this.stay = hasMoved ? stay : undefined;
    this.isArriving = true;
    setTimeout(() => {
      if (this.stay !== stay) return;
      // No move has followed, so it is a new document that has come to the pointer.
      if (this.isArriving && !this.point) this.stay = undefined;
      this.isArriving = false;
    });
    setTimeout(() => {
      if (this.stay === stay) stay.prompt = new Set([...this.uncovered(), ...this.added]);
    }, PROMPT_MS);
  }

  move(event: PointerEvent): void {
    this.point = pointOf(event);
    this.isArriving = false;
  }

  /** Something is being done, and what appears from now on is its work. */
  interrupt(): void {
    this.endStay();
    this.isStale = true;
  }

  /** A replay clicks the element too, and so has whatever the style sheets show with the pointer on it. */
  stand(element: Element | undefined): void {
    if (!this.under || meantBy(this.under) !== element) return;
    for (const revealed of this.styled) {
      const reveal = this.reveals.get(revealed);
      if (reveal) reveal.isReplayed = true;
    }
  }

  /** What may be showing only because of where the pointer is. */
  revealed(): Element[] {
    return [...this.styled, ...this.recent, ...(this.stay?.answers ?? [])];
  }

  /** The hovers that a gesture on the element needs, outermost first. */
  leadingTo(element: Element): Reveal[] {
    const chain = new Set<Reveal>();
    const seen = new Set<Reveal>();
    const follow = (from: Element) => {
      for (const ancestor of renderedAncestry(from).reverse()) {
        const reveal = this.reveals.get(ancestor);
        if (!reveal || reveal.isReplayed || seen.has(reveal)) continue;
        seen.add(reveal);
        const { trigger } = reveal;
        if (trigger === element || !isConnected(trigger) || !isVisible(trigger)) continue;
        follow(trigger);
        chain.add(reveal);
      }
    };
    follow(element);
    return [...chain];
  }

  private noteChanges(records: MutationRecord[]): void {
    this.isStale = true;
    const { stay } = this;
    if (!stay) return;
    for (const { addedNodes } of records) {
      for (const node of addedNodes) if (this.added.size < MOST_ADDED && isElement(node)) this.added.add(node);
    }
    if (this.isArriving) for (const element of [...this.uncovered(), ...this.added]) stay.answers.add(element);
  }

  private uncovered(): Element[] {
    return [...this.concealed].filter(element => !isConcealed(element));
  }

  private noteStyled(event: Event, trigger: Element): void {
    const trees = [document, ...event.composedPath().filter(node => node instanceof ShadowRoot)];
    const styled = new Set(trees.flatMap(shownByHover));
    const wasStyled = this.styled;
    this.styled = styled;
    const around = renderedAncestry(trigger).filter(element => styled.has(element));
    for (const revealed of styled) {
      this.concealed.delete(revealed);
      if (around.includes(revealed)) continue;
      const earlier = wasStyled.has(revealed) ? this.reveals.get(revealed) : undefined;
      if (!earlier) this.remember(revealed, trigger);
      else if (fitness(trigger) > fitness(earlier.trigger) && around.every(outer => holds(outer, revealed))) {
        earlier.trigger = trigger;
      }
    }
  }

  /** Looks for what has appeared during the stay. `next` is where the pointer has gone. */
  private endStay(next?: Element): void {
    const { stay } = this;
    this.stay = undefined;
    const uncovered = stay ? this.uncovered() : [];
    const appeared = [...uncovered, ...this.added].filter(isConnected);
    for (const element of uncovered) this.concealed.delete(element);
    this.added.clear();
    if (!stay) return;
    for (const revealed of appeared) {
      const parent = parentOrHost(revealed);
      const isStyledByNext =
        next && parent && uncovered.includes(revealed) && holds(parent, next) && !holds(parent, stay.element);
      const trigger = isStyledByNext && !holds(revealed, next) ? next : stay.element;
      if (holds(revealed, trigger) || matches(trigger, 'html, body')) continue;
      const isPrompt = trigger !== stay.element || (stay.prompt?.has(revealed) ?? true);
      const isCaused = stay.answers.has(revealed) || (stay.isInLoadedPage && belongsTo(revealed, trigger, isPrompt));
      if (isCaused) this.remember(revealed, trigger);
      this.isStale = true;
    }
  }

  private remember(revealed: Element, trigger: Element): void {
    this.reveals.set(revealed, { trigger, revealed, isReplayed: false });
    if (!this.styled.has(revealed)) this.recent = [...this.recent.slice(1 - MAX_RECENT), revealed];
  }

  private refresh(): void {
    const started = performance.now();
    if (!this.isStale) return;
    if (started < this.nextSurveyAt) {
      // Until the next survey, what a gesture has shown must not pass for the work of a hover.
      for (const element of this.uncovered()) this.concealed.delete(element);
      return;
    }
    this.isStale = false;
    this.concealed.clear();
    survey({ concealed: element => this.concealed.add(element) });
    const cost = performance.now() - started;
    this.nextSurveyAt = cost > CHEAP_SURVEY_MS ? started + cost / SURVEY_SHARE : 0;
  }
}
