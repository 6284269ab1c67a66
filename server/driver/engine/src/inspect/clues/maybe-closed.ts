// For an element that is nowhere: the closed menus, lists and tabs that draw their content only once they are opened.
import { isVisible } from '../../aria/visibility';
import { attribute, firstElement, matches, referencedBy, textContent } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { tryFind } from '../diagnosis/mend';
import { likenessTo, RELATED } from '../diagnosis/similarity';
import { listOf, mention, quote } from '../diagnosis/wording';
import { find } from '../search';
import { maskedName } from '../secrets';
import { takesClick } from './closed';
import { readsAsMessage, showsEmptyState } from './messages';
import { isInReach, type Gap, type Lead, type Sought } from './sought';

const CONTROLS = {
  menu: ['[aria-haspopup=menu]', '[aria-haspopup=true]', '[class*=dropdown-t i]']
    .map(css => `${css}:not([role=combobox])`)
    .join(),
  list: ':is([role=combobox], [aria-haspopup=listbox]):not(select)',
  dialog: '[aria-haspopup=dialog]',
  tab: '[role=tab]:not([aria-selected=true])',
  section: '[aria-expanded=false]:not([aria-haspopup], [role=combobox], [role=tab])',
};

type Kind = keyof typeof CONTROLS;

const MOST_READ = 30;
const MOST_NAMED = 4;

/** `isUnsettled`: the page is still at work, which explains a gap better than a tab that it might be in. */
export function maybeClosed(sought: Sought, isUnsettled: boolean): Lead | undefined {
  const { gap } = sought;
  if (!gap) return undefined;
  const likeness = likenessTo(gap.text, false);
  const closed = kindsFor(gap, sought, isUnsettled)
    .flatMap(kind => closedControls(kind, gap).map(control => ({ kind, control, name: maskedName(control) })))
    .map(found => ({ ...found, score: gap.text && found.name ? likeness(found.name).score : 0 }))
    .sort((a, b) => b.score - a.score);
  const named = closed
    .filter(({ kind, name }, index) => closed.findIndex(other => other.kind === kind && other.name === name) === index)
    .slice(0, MOST_NAMED);
  if (!named.length) return noDialog(gap, sought);

  const clauses = [...Map.groupBy(named, ({ kind }) => kind)].map(([kind, group]) => {
    const isOne = group.length === 1;
    if (kind === 'tab') {
      const names = listOf(group.map(({ name }) => quote(name)));
      return isOne ? `the tab ${names} is not selected` : `the tabs ${names} are not selected`;
    }
    const controls = listOf(group.map(({ control }) => mention(control)));
    return isOne ? `the ${kind} of ${controls} is closed` : `the ${kind}s of ${controls} are closed`;
  });
  const text = `It may be drawn only once something is opened: ${clauses.join('; ')}.`;
  return { kind: 'maybeClosed', text, element: named[0]?.control };
}

function noDialog({ role, step }: Gap, { steps, situation }: Sought): Lead | undefined {
  if (role !== 'dialog' || isOpen('dialog') || isOpen('alertdialog')) return undefined;
  const isElsewhere = tryFind(steps.slice(steps.indexOf(step) + 1), situation.root).length > 0;
  return isElsewhere ? undefined : { kind: 'maybeClosed', text: 'No dialog is open. Something has to open it first.' };
}

const isOpen = (role: string) => find([{ kind: 'role', role }]).some(isVisible);

function kindsFor({ role = '', step, words, text }: Gap, { situation }: Sought, isUnsettled: boolean): Kind[] {
  if (role.startsWith('menu')) return ['menu'];
  if (role === 'option' || role === 'listbox') return hasOpenList() ? [] : ['list'];
  if (role.endsWith('dialog')) return isOpen(role) ? [] : ['dialog'];
  if (role === 'treeitem') return ['section'];
  const isNews = /^(alert|status|tooltip|tab)$/.test(role) || (!role && !!words && readsAsMessage(text));
  if (isNews || step.kind === 'nth' || isUnsettled || showsEmptyState()) return [];

  const mayBeItem = situation.need === 'action' && !situation.expectation && !!words;
  const kinds: Kind[] = ['tab', 'section'];
  if (mayBeItem && /^(|button|link)$/.test(role)) kinds.push('menu');
  if (mayBeItem && !role && !hasOpenList()) kinds.push('list');
  return kinds;
}

const hasOpenList = () => selectDeep(document, `${CONTROLS.list}[aria-expanded=true]`).length > 0;

function closedControls(kind: Kind, gap: Gap): Element[] {
  const declared = selectDeep(document, CONTROLS[kind]).filter(control => !matches(control, '[aria-expanded=true]'));
  // A popup is drawn at the end of the page, wherever its control is.
  const isPopup = kind !== 'tab' && kind !== 'section';
  return [...(kind === 'dialog' ? namesakesOf(gap) : []), ...declared]
    .filter(isVisible)
    .slice(0, MOST_READ)
    .filter(control => (isPopup || isInReach(control, gap)) && !hasContent(control) && takesClick(control));
}

/** A dialog is often named after the button that opens it. */
function namesakesOf({ text }: Gap): Element[] {
  const likeness = likenessTo(text, true);
  const buttons = text ? find([{ kind: 'role', role: 'button' }]).slice(0, 10 * MOST_READ) : [];
  return buttons.filter(button => likeness(maskedName(button)).score > 2 * RELATED);
}

/** What has been drawn already has been searched. */
function hasContent(control: Element): boolean {
  const panels = attribute(control, 'role') === 'combobox' ? [] : referencedBy(control, 'aria-controls');
  return panels.some(panel => !isVisible(panel) && !!firstElement(panel) && !!textContent(panel)?.trim());
}
