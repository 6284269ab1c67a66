// For an element that is in the document but hidden: the menu, tab, dialog or section that would have to be opened.
import { isBlocked } from '../../actionability/barrier';
import { shortfallsOf } from '../../actionability/shortfalls';
import { displayOf, isVisible, styleOf } from '../../aria/visibility';
import { renderedAncestry } from '../../elements/native';
import { goesThrough } from '../../ops/meets';
import { attribute, closest, isTag, matches, parentElement } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { meaningfulRole, textOf } from '../candidates';
import { controlsOf, hidersOf, summaryOf } from '../diagnosis/hidden';
import { capitalize, mention, quote } from '../diagnosis/wording';
import { generateLocator } from '../generator';
import { find, isOnly } from '../search';
import { maskedName } from '../secrets';
import { hiddenAt } from './past';
import type { Lead, Sought } from './sought';

interface Place {
  /** Such as `the tab "Billing", which is not selected`. */
  words: string;
  control?: Element;
  /** Whether a click on the control is known to open it. */
  isSure?: boolean;
  /** It closes by itself, as a matter of course. */
  isMenu?: boolean;
}

const POPUPS: Record<string, string> = { menu: 'menu', listbox: 'list', dialog: 'dialog', alertdialog: 'dialog' };
/** A control that says that a click opens what it controls. */
const OPENS =
  '[aria-expanded=false], [role=tab]:not([aria-selected=true]), [popovertarget]:not([popovertargetaction=hide]), ' +
  '[commandfor]:is([command^=show], [command^=toggle]), [data-bs-toggle], [data-toggle]';

export function closedPlace(sought: Sought): Lead | undefined {
  const { hidden, situation } = sought;
  const [element, another] = hidden;
  const place = element && placeOf(element);
  if (!element || !place) return undefined;

  const { words, control, isSure } = place;
  const wasShown = hiddenAt(element) !== undefined;
  // With no way back in, that it has gone says more.
  if (wasShown && !control && !place.isMenu) return undefined;
  // To reopen what the app has closed could make an assertion pass that ought to fail.
  const mayHideFault = wasShown && (!!situation.expectation || situation.need === 'visible') && !isTab(control);
  const opens =
    control && isSure && !another && !mayHideFault && isAllThatLacks(element, sought) && takesClick(control);
  const opener = opens ? generateLocator(control, situation.preferences) : undefined;
  return {
    kind: 'closed',
    text: `${capitalize(mention(element))} is in ${words}.${wasShown ? ' It was there while that was open.' : ''}`,
    element: control ?? element,
    opener: control && opener && isOnly(control, opener) ? opener : undefined,
  };
}

const isTab = (control?: Element) => !!control && meaningfulRole(control) === 'tab';

export const takesClick = (control: Element) => !shortfallsOf(control, 'action').length && !isBlocked(control);

function isAllThatLacks(element: Element, { situation }: Sought): boolean {
  const { need, expectation } = situation;
  const isFit = shortfallsOf(element, need).every(shortfall => shortfall === 'hidden');
  return isFit && (!expectation || need === 'visible' || goesThrough([element], situation));
}

function placeOf(element: Element): Place | undefined {
  const select = matches(element, 'option') && closest(element, 'select');
  if (select && !hidersOf(select).length) {
    return { words: `the closed list of ${mention(select)}, which is set with selectOption()`, control: select };
  }
  const [hider, ...inner] = hidersOf(element);
  if (!hider) return undefined;
  const place = sectionOf(hider) ?? controlledPlace(hider, element);
  // A component may hide both a panel and its wrapper, but a second place needs a second click.
  const isOnlyPlace = inner.every(at => at !== element && !sectionOf(at) && !matches(at, 'dialog, [role]'));
  const isOneControl = inner.every(at => controlsOf(at).every(control => control === place?.control));
  return place && { ...place, isSure: place.isSure && isOnlyPlace && isOneControl };
}

function sectionOf(hider: Element): Place | undefined {
  const details = parentElement(hider);
  if (!details || !isTag(details, 'details') || details.open) return undefined;
  const summary = summaryOf(details);
  // What is in it may be hidden in its own right too.
  const isSure = displayOf(hider) !== 'none' && styleOf(hider).visibility === 'visible';
  const title = summary ? ` ${quote(textOf(summary))}` : '';
  return { words: `the section${title}, a <details> that is closed`, control: summary, isSure };
}

function controlledPlace(hider: Element, element: Element): Place | undefined {
  const ancestry = renderedAncestry(element);
  const layers = ancestry.slice(0, ancestry.indexOf(hider) + 1).reverse();
  const [control, rival] = layers.map(controlsOf).find(controls => controls.length) ?? [];
  if (control && isTab(control)) {
    if (matches(control, '[aria-selected=true]')) return undefined;
    return { words: `${mention(control)}, which is not selected`, control, isSure: true };
  }
  const popup = layers.find(at => (meaningfulRole(at) ?? '') in POPUPS);
  const role = popup ? meaningfulRole(popup) : control && attribute(control, 'aria-haspopup')?.replace('true', 'menu');
  const noun = POPUPS[role ?? ''] ?? 'panel';
  const name = popup && noun === 'dialog' && maskedName(popup, true);
  const words = `${name ? `the dialog ${quote(name)}` : `a ${noun}`} that is closed`;
  if (control && matches(control, '[aria-expanded=true]')) return undefined;
  if (!control) {
    const likely = popup && likelyControlOf(noun, name || '');
    if (likely && !(popup === element && noun === 'dialog')) {
      return { words: `${words}, which ${mention(likely)} may open`, control: likely };
    }
    return popup && popup !== element ? { words, isMenu: noun !== 'dialog' } : undefined;
  }
  return { words: `${words}, which ${mention(control)} opens`, control, isSure: !rival && matches(control, OPENS) };
}

/** For a popup that nothing refers to: the page's only control for one of its kind, or the button of its name. */
function likelyControlOf(noun: string, name: string): Element | undefined {
  const kinds = { menu: ['menu', 'true'], list: ['listbox'], dialog: ['dialog'] }[noun] ?? [];
  const declared = kinds.flatMap(kind => selectDeep(document, `[aria-haspopup=${kind}]`)).filter(isVisible);
  const namesakes = name ? find([{ kind: 'role', role: 'button', name: { text: name, exact: true } }]) : [];
  const [only, another] = namesakes.length ? namesakes : declared;
  return another ? undefined : only;
}
