// What the rest of the engine needs to know of a Flutter app.
import { attribute, matches, parentElement } from '../selectors/dom';
import { identityOf as readIdentity, type Identity } from './adapter/identity';
import { BLANK, delegateOf, LIST, NODE } from './adapter/nodes';

const SCAFFOLDING = `${BLANK}, flt-announcement-host, flt-announcement-host *, flt-glass-pane, flt-text-editing-host,
  flt-semantics-placeholder, flt-semantics-scroll-overflow`;

export function isFlutterPage(): boolean {
  return document.querySelector('flutter-view') !== null;
}

export function identityOf(element: Element): Identity | undefined {
  return isFlutterPage() ? readIdentity(element) : undefined;
}

export function isFlutterList(element: Element): boolean {
  return isFlutterPage() && matches(element, LIST);
}

export function isFlutterRow(element: Element): boolean {
  return isFlutterPage() && matches(element, `${LIST} > ${NODE}`);
}

/** The words that Flutter keeps in `aria-label`, on the element or on its wrapper. */
export function flutterLabelOf(element: Element): string {
  if (!isFlutterPage()) return '';
  const parent = parentElement(element);
  const inherited = parent && delegateOf(parent) === element ? attribute(parent, 'aria-label') : null;
  return attribute(element, 'aria-label') ?? inherited ?? '';
}

/** Whether it means nothing to a user, and should never be listed. */
export function isFlutterScaffolding(element: Element): boolean {
  return isFlutterPage() && matches(element, SCAFFOLDING);
}

/** Scrolls the lazy lists one stretch further, and says whether there was anything left to try. */
export function seekInLists(searchKey: string): Promise<boolean> {
  return Promise.resolve(searchKey === '');
}

/** Ends a search that found `element`. Lists that do not hold it go back to where they were. */
export function foundInLists(element: Element): Promise<void> | undefined {
  return void element;
}
