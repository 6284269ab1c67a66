// What the nodes of Flutter's semantics tree are.

export const IDENTIFIER = 'flt-semantics-identifier';
export const NODE = '[id^=flt-semantic-node-]';
export const FIELD = '[data-semantics-role=text-field]';
export const LIST = 'flt-semantics:is([style*="overflow-y: scroll"], [style*="overflow-x: scroll"])';
/** A node that says nothing and holds nothing. A slider lays one over the whole page. */
export const BLANK = `flt-semantics:empty:not([role], [aria-label], [flt-tappable], [${IDENTIFIER}])`;

const ROLES = 'button link checkbox switch radio tab menuitem menuitemcheckbox menuitemradio'.split(' ');
export const CONTROL = `input, textarea, a, [flt-tappable], ${ROLES.map(role => `[role=${role}]`).join()}`;

/** The element that stands for a wrapper: the one control in it, or else the wrapper itself. */
export function delegateOf(wrapper: Element): Element {
  if (wrapper.matches(`${CONTROL}, ${LIST}`) || wrapper.querySelector(LIST)) return wrapper;
  const [control, another] = wrapper.querySelectorAll(CONTROL);
  // One that has an identifier nearer to it answers to that.
  const owner = control?.closest(`[${IDENTIFIER}]`);
  const isTaken = owner && owner !== wrapper && wrapper.contains(owner) && wrapper.hasAttribute(IDENTIFIER);
  return control && !another && !isTaken ? control : wrapper;
}
