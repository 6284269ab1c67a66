// What the nodes of Flutter's semantics tree are.

export const IDENTIFIER = 'flt-semantics-identifier';
export const TAPPABLE = 'flt-tappable';
/** Marks the text that the adapter adds for a label. */
export const CAPTION = 'flt-caption';

export const NODE = '[id^=flt-semantic-node-]';
export const FIELD = '[data-semantics-role=text-field]';
export const SLIDER = 'flt-semantics > [type=range]';
/** Its `overflow` comes and goes with the pointer, but this stays. */
export const LIST = 'flt-semantics[style*=scrollbar-width]';
/** Gives a list the length of its content. One that has nothing to scroll has none. */
export const SPACER = 'flt-semantics-scroll-overflow';
/** A node that says nothing and holds nothing. A slider lays one over the whole page. */
export const BLANK = `flt-semantics:empty:not([role], [aria-label], [${TAPPABLE}], [${IDENTIFIER}])`;

const ROLES = ['button', 'link', 'checkbox', 'switch', 'radio', 'tab'];
const CONTROL = `input, textarea, a, [role^=menuitem], ${ROLES.map(role => `[role=${role}]`).join()}`;

export const all = (css: string, root: ParentNode = document) => [...root.querySelectorAll(css)];

/** Whether the wrapper is no more than a skin around what is in it. */
export function isSkinOf(wrapper: Element, inner: Element): boolean {
  const [outside, inside] = [wrapper, inner.closest(NODE)].map(node => (node as HTMLElement | null)?.style);
  return outside?.width === inside?.width && outside?.height === inside?.height;
}

/** The element that stands for a wrapper: the one control or list in it, or else the wrapper itself. */
export function delegateOf(wrapper: Element): Element {
  const candidates = `${CONTROL}, ${LIST}`;
  if (wrapper.matches(candidates)) return wrapper;
  const [first, ...others] = all(candidates, wrapper);
  if (!first) return wrapper;
  if (first.matches(LIST)) return isSkinOf(wrapper, first) ? first : wrapper;
  // A card with words of its own is not its one button, whereas a field goes with its caption and its error.
  const hasOwnWords = Boolean(wrapper.ariaLabel) || wrapper.textContent !== first.textContent;
  const isCard = first.matches('a, [role=button], [role=link]') && hasOwnWords && !isSkinOf(wrapper, first);
  return others.length > 0 || isCard ? wrapper : first;
}
