// Tells the messages that a page gives without a role to say so, and remembers those that do not stay.
import { renderedAncestry } from '../elements/native';
import { attribute, matches } from '../selectors/dom';

const MESSAGE_CLASS = /message|flash|alert|notice|notification|toast|snackbar|success|error|warning/i;
const OUTCOME =
  /\bsuccessfully\b|\b(was|were|has been|have been) (added|changed|created|deleted|saved|sent|updated)\b/i;
/** "Saving…" is on its way to the message that matters. */
const IN_PROGRESS = /(…|\.\.\.)$|^(loading|saving|sending|please wait)\b/i;
const LEVELS_READ = 3;

/** By its class or that of a box close around it, or by its words. */
export function looksLikeMessage(element: Element, text: string): boolean {
  const isMarked = (outer: Element) =>
    outer !== document.body &&
    outer !== document.documentElement &&
    MESSAGE_CLASS.test(attribute(outer, 'class') ?? '');
  if (!/\p{L}{2}/u.test(text) || matches(element, 'a, button, label')) return false;
  return OUTCOME.test(text) || renderedAncestry(element).slice(0, LEVELS_READ).some(isMarked);
}

/** The offers about messages since the last gesture. A replay checks right after the step, when a toast is still there. */
export class PastNotices<Offer> {
  private readonly offers = new Map<Element, Offer>();

  note(element: Element, text: string, offer: Offer): void {
    if (IN_PROGRESS.test(text)) this.offers.delete(element);
    else this.offers.set(element, offer);
  }

  /** `showing` are the elements that have a message now. */
  gone(showing: Set<Element>): Offer[] {
    return [...this.offers].filter(([element]) => !showing.has(element)).map(([, offer]) => offer);
  }

  clear(): void {
    this.offers.clear();
  }
}
