// Makes a Flutter app behave as Playwright expects of a page. The engine runs it, and so does an exported test,
// so nothing in this folder imports from outside it.
import { connect, giveFocus, isField, keepEarlyText } from './fields';
import { mirrorIdentities, testIdAttributes } from './identity';
import { mirrorLabels } from './labels';
import { BLANK, CAPTION, IDENTIFIER } from './nodes';
import { noteScroll, restoreScroll } from './scroll-memory';
import { reveal } from './scrolling';
import { endSearch, yieldToWheel } from './seek';
import { aim, AIMED, dropAims, routePointer, spareSlider, startGap } from './taps';

/** `tap` is a plain click, `point` any other use of the pointer, and `drop` the far end of a drag. */
export type Use = 'tap' | 'point' | 'drop' | 'type' | 'show';

const STYLE = `
  ${BLANK} { pointer-events: none !important }
  flt-semantics > span, [${AIMED}][${AIMED}] { pointer-events: auto !important }
  [${CAPTION}] { position: absolute; inset: 0; overflow: hidden }`;
const WATCHED = { subtree: true, childList: true, attributeFilter: ['aria-label', 'role', IDENTIFIER] };

const pressed = new WeakSet<Element>();

/** Flutter builds its semantics once this hidden button is clicked, and on a phone only if that is in its middle. */
function switchSemanticsOn(): void {
  const button =
    document.querySelector('flt-semantics-placeholder') ??
    document.querySelector('flt-glass-pane')?.shadowRoot?.querySelector('flt-semantics-placeholder');
  if (!button || pressed.has(button)) return;
  pressed.add(button);
  const { x, y, width, height } = button.getBoundingClientRect();
  button.dispatchEvent(new MouseEvent('click', { clientX: 2 * x + width / 2, clientY: 2 * y + height / 2 }));
}

const observer = new MutationObserver(changes => {
  restoreScroll(changes);
  refresh();
});

function refresh(): void {
  switchSemanticsOn();
  mirrorLabels();
  mirrorIdentities();
  observer.takeRecords();
}

/** Works before the app has started, and after. */
export function install(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  for (const type of ['pointerdown', 'pointerup', 'click'] as const) addEventListener(type, routePointer, true);
  addEventListener('pointerdown', startGap);
  addEventListener('mousedown', spareSlider, true);
  addEventListener('scroll', noteScroll, true);
  addEventListener('wheel', yieldToWheel, { capture: true, passive: true });
  addEventListener('beforeinput', keepEarlyText, true);
  observer.observe(document, WATCHED);
  refresh();
}

/** Gives keys to a test id attribute other than `data-testid`. Flutter's own attributes are left to it. */
export function useTestIdAttribute(name: string): void {
  if (testIdAttributes.has(name) || !/^(?!flt-|id$)[a-z][\w-]*$/i.test(name)) return;
  testIdAttributes.add(name);
  mirrorIdentities();
}

/** Readies an element for an action. False if Flutter is not listening to it yet. */
export async function prepare(element: Element, use: Use): Promise<boolean> {
  await endSearch(element);
  if (!element.closest('flt-semantics-host')) return true;
  await reveal(element);
  if (use !== 'drop') dropAims(element);
  if (use === 'type') return isField(element) ? connect(element) : giveFocus(element);
  if (use !== 'show') aim(element, use === 'tap');
  return true;
}
