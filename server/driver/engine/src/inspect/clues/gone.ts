// Finds what a call wants among the things that the page has removed, hidden or overwritten.
import { native, renderedAncestry } from '../../elements/native';
import type { Step } from '../../generated';
import { shellOf } from '../../memory/remnants';
import { memory, type Remnant } from '../../memory/store';
import { holds } from '../../observe/layers';
import { fits } from '../../ops/expect/texts';
import { attribute, contains, isConnected, select } from '../../selectors/dom';
import { fullText } from '../../selectors/element-text';
import { textOf } from '../candidates';
import { evenIfHidden, tryFind } from '../diagnosis/mend';
import { isSearch } from '../diagnosis/mend-chain';
import { termsOf } from '../diagnosis/terms';
import { quote, soughtBy } from '../diagnosis/wording';
import { maskDisplayed } from '../secrets';
import { hiddenAt } from './past';
import type { Lead, Sought } from './sought';

/** A list that draws only some rows removes the others about this soon after it is scrolled, or before it says so. */
const SCROLL_MS = 300;

export function gone(sought: Sought): Lead | undefined {
  const { steps, matches, hidden, expectedText } = sought;
  for (const element of hidden.slice(0, 10).filter(each => hasExpectedText(each, sought))) {
    const time = hiddenAt(element);
    if (time !== undefined) return { kind: 'gone', text: sentence(element, sought), element, time };
  }
  const isLost = expectedText === undefined ? !matches.length && !hidden.length : matches.length < 2;
  if (!isLost || !steps.every(holdsOfCopies)) return undefined;

  const chain = evenIfHidden(steps.filter(step => step.kind !== 'nth' && step.kind !== 'visible'));
  for (const remnant of memory.remnants.toReversed()) {
    const found = wentByScrolling(remnant) ? undefined : findIn(remnant, chain, sought);
    if (found) return { kind: 'gone', text: sentence(found, sought), element: matches[0], time: remnant.time };
  }
  return undefined;
}

/** A copy is a part of the page as it was, so it cannot tell what was not there, or what came third. */
function holdsOfCopies(step: Step): boolean {
  if (step.kind === 'nth') return step.index === 0 || step.index === -1;
  return step.kind !== 'hasNot' && step.kind !== 'hasNotText' && step.kind !== 'ref';
}

function hasExpectedText(element: Element, { expectedText, situation: { expectation } }: Sought): boolean {
  const comparison = expectation?.matcher === 'toContainText' ? 'part' : 'whole';
  return expectedText === undefined || fits(fullText(element), expectedText, comparison, expectation?.ignoreCase);
}

function sentence(element: Element, { steps, expectedText }: Sought): string {
  const isText = expectedText !== undefined || steps.findLast(isSearch)?.kind === 'text';
  return `The ${isText ? `text ${quote(maskDisplayed(textOf(element)))}` : soughtBy(steps)} was there, and has gone.`;
}

function wentByScrolling({ parent, time }: Remnant): boolean {
  const place = parent.deref();
  const scrolledAt = (at: Element) => memory.scrolls.get(at) ?? -Infinity;
  const isOfList = !!place && isConnected(place) && native(place, 'childElementCount') > 2;
  return isOfList && renderedAncestry(place).some(at => scrolledAt(at) > time - SCROLL_MS);
}

function findIn(remnant: Remnant, steps: Step[], sought: Sought): Element | undefined {
  const parent = remnant.parent.deref();
  const { tree, copy } = rebuild(remnant.copy, parent);
  const found = tryFind(steps, tree);
  // A scope may be known by a text that is not in the copy, and is still on the page.
  const last = steps.findLastIndex(isSearch);
  const scopes = last > 0 && parent ? tryFind(steps.slice(0, last), sought.situation.root) : [];
  const inScope = parent && scopes.some(scope => holds(scope, parent)) ? tryFind(steps.slice(last), tree) : [];

  // What holds the lost content is still there, and counts only for its words.
  const isByWords = sought.expectedText !== undefined || termsOf(steps).some(term => term.kind === 'words');
  const isLost = (element: Element) => isByWords || (element !== copy && contains(copy, element));
  return [...found, ...inScope].find(element => isLost(element) && hasExpectedText(element, sought));
}

/** The copy inside shells of the elements that were around it, so that a whole locator can be tried on it. */
function rebuild(original: Element, parent: Element | undefined): { tree: DocumentFragment; copy: Element } {
  const copy = native(original, 'cloneNode').call(original, true) as Element;
  const tree = native(copy, 'ownerDocument').createDocumentFragment();
  let top = copy;
  for (const ancestor of parent ? renderedAncestry(parent).slice(1) : []) {
    const shell = shellOf(ancestor);
    native(shell, 'append').call(shell, top);
    top = shell;
  }
  tree.append(top);
  // Outside a document, a label does not know its field.
  for (const label of select(copy, 'label[for]')) {
    const field = tree.getElementById(attribute(label, 'for') ?? '');
    if (field) native(field, 'setAttribute').call(field, 'aria-label', textOf(label));
  }
  return { tree, copy };
}
