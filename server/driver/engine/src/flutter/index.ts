// What the rest of the engine needs to know of a Flutter app.
import { attribute, matches } from '../selectors/dom';
import { useTestIdAttribute } from './adapter';
import { identityOf as readIdentity, type Identity } from './adapter/identity';
import { BLANK, CAPTION, LIST, NODE, SPACER } from './adapter/nodes';
import { endSearch, isSeeking, seek } from './adapter/seek';
import { isFlutterPage } from './detect';

export { isFlutterPage };

const SCAFFOLDING = `${BLANK}, ${SPACER}, [${CAPTION}], flt-announcement-host, flt-announcement-host *, flt-glass-pane,
  flt-text-editing-host, flt-semantics-placeholder, body > p[aria-hidden][style*="9999px"]`;

const isOnFlutter = (element: Element, css: string) => isFlutterPage() && matches(element, css);

export function identityOf(element: Element): Identity | undefined {
  return isOnFlutter(element, 'flt-semantics-host *') ? readIdentity(element) : undefined;
}

export const isFlutterList = (element: Element) => isOnFlutter(element, LIST);

export const isFlutterRow = (element: Element) => isOnFlutter(element, `${LIST} > ${NODE}:not(${BLANK})`);

/** Whether it is a row or a part of one, and so has neighbours that do not exist yet. */
export const isInFlutterList = (element: Element) => isOnFlutter(element, `${LIST} *`);

/** The words that Flutter keeps in `aria-label`. The adapter has moved a wrapper's to its control. */
export function flutterLabelOf(element: Element): string {
  return (isOnFlutter(element, 'flt-semantics-host *') && attribute(element, 'aria-label')) || '';
}

/** Whether it means nothing to a user, and should never be listed. */
export const isFlutterScaffolding = (element: Element) => isOnFlutter(element, SCAFFOLDING);

/** Lets the keys of a Flutter app answer to the session's test id attribute. */
export function shareTestIdAttribute(name: string): void {
  if (isFlutterPage()) useTestIdAttribute(name);
}

/** Scrolls the lazy lists one stretch further, and says whether there was anything left to try. */
export function seekInLists(searchKey: string): Promise<boolean> {
  return isFlutterPage() ? seek(searchKey) : Promise.resolve(false);
}

/** Ends a search that found `element`. Lists that do not hold it go back to where they were. */
export function foundInLists(element: Element, searchKey?: string): Promise<void> | undefined {
  return isSeeking(searchKey) ? endSearch(element, searchKey) : undefined;
}
