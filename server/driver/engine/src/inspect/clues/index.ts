// Gathers what the page shows, or has shown, that may be why a call fails. The server weighs it.
import { register } from '../../elements/registry';
import type { Clue, Step } from '../../generated';
import type { Situation } from '../diagnosis/mend';
import { closedPlace } from './closed';
import { surplusInCount } from './counts';
import { gone } from './gone';
import { maybeClosed } from './maybe-closed';
import { messages } from './messages';
import { morePages } from './more-pages';
import { oddText } from './odd-text';
import { missingOptions } from './options';
import { blank, busy, loginForm } from './page-state';
import { refusedForm } from './refused-form';
import { hasNearMiss, soughtOf, type Lead, type Sought } from './sought';
import { virtualList } from './virtual-list';

/** Call it within a `withQueryCache`. */
export function clues(steps: Step[], situation: Situation): Clue[] {
  const sought = steps.length ? soughtOf(steps, situation) : undefined;
  const ofPage = [refusedForm(), ...messages(sought?.matches ?? []), loginForm(), busy(), blank()].filter(
    lead => !!lead,
  );
  const ofCall = sought?.isUnmet ? aboutCall(sought, ofPage).filter(lead => !!lead) : [];
  const now = performance.now();
  return [...ofCall, ...ofPage].map(({ kind, text, element, time, opener }) => ({
    kind,
    text,
    element: element && register(element),
    ageMs: time === undefined ? undefined : now - time,
    opener,
  }));
}

function aboutCall(sought: Sought, ofPage: Lead[]): (Lead | undefined)[] {
  const surplus = surplusInCount(sought);
  if (sought.wantsNone) return [surplus];
  // On a page that has lost everything, that one thing has gone is beside the point.
  const isBlank = ofPage.some(lead => lead.kind === 'blank');
  const whereabouts = closedPlace(sought) ?? (isBlank ? undefined : gone(sought)) ?? oddText(sought);
  const facts = [surplus, whereabouts, ...missingOptions(sought)];
  return facts.some(Boolean) || isBlank ? facts : guesses(sought, ofPage);
}

/** Where the element might be, for want of any trace of it. */
function guesses(sought: Sought, ofPage: Lead[]): Lead[] {
  const inLists = [virtualList(sought), morePages(sought)].filter(lead => !!lead);
  const isUnsettled = ofPage.some(lead => lead.kind === 'busy');
  const closed = inLists.some(lead => lead.isLikely) ? undefined : maybeClosed(sought, isUnsettled);
  const leads = [...inLists, ...(closed ? [closed] : [])];
  const rows = inLists.flatMap(lead => lead.rows);
  return leads.length && hasNearMiss(sought, rows) ? [] : leads;
}
