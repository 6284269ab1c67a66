// What a failing call is after, as the clues need to know it.
import { isVisible } from '../../aria/visibility';
import type { ClueKind, Step, TextMatch } from '../../generated';
import { holds } from '../../observe/layers';
import { goesThrough } from '../../ops/meets';
import type { Expected } from '../../ops/expect/texts';
import { evenIfHidden, tryFind, type Situation } from '../diagnosis/mend';
import { brokenLink } from '../diagnosis/mend-chain';
import { leavesPassingRole, screen } from '../diagnosis/offers';
import { recordOf } from '../diagnosis/records';
import { repair } from '../diagnosis/repair';
import { termsOf } from '../diagnosis/terms';
import { keepsWords } from '../diagnosis/verdict';
import { find } from '../search';

/** A clue before it is sent. */
export interface Lead {
  kind: ClueKind;
  text: string;
  element?: Element;
  /** By `performance.now()`. */
  time?: number;
  opener?: Step[];
}

/** The link of a locator at which its matches run out. */
export interface Gap {
  step: Step;
  /** What the links before it match, or the root. */
  scopes: Node[];
  role?: string;
  /** The name or text that it asks for. */
  words?: TextMatch;
  /** Those words as a plain text, or else its id or test id. It may be empty. */
  text: string;
}

export interface Sought {
  steps: Step[];
  situation: Situation;
  matches: Element[];
  /** What the locator is for, if all of that is there but hidden, and that fails the call. */
  hidden: Element[];
  gap?: Gap;
  /** How many matches the call wants, if it says. */
  count?: number;
  /** Of `toHaveText` or `toContainText` on one element. */
  expectedText?: Expected;
  wantsNone: boolean;
  isUnmet: boolean;
}

const CONFIDENT = 0.68;

export function soughtOf(steps: Step[], situation: Situation): Sought {
  const { root, need, expectation, wantsAbsence } = situation;
  const matches = find(steps, root);
  const count = countOf(situation);
  const gap = matches.length ? undefined : gapOf(steps, root);
  // To count the hidden ones would move every position.
  const withHidden = !gap || gap.step.kind === 'nth' ? matches : tryFind(evenIfHidden(steps), root);
  const mindsHidden = !matches.length || need === 'visible' || (need !== 'none' && !expectation);
  const hasText = /^to(Have|Contain)Text$/.test(expectation?.matcher ?? '') && count === undefined;
  return {
    steps,
    situation,
    matches,
    hidden: mindsHidden && !withHidden.some(isVisible) ? withHidden : [],
    gap: withHidden.length ? undefined : gap,
    count,
    expectedText: hasText ? (expectation?.expected as Expected) : undefined,
    wantsNone: wantsAbsence || count === 0,
    isUnmet: !goesThrough(matches, situation),
  };
}

function countOf({ expectation, takesAll }: Situation): number | undefined {
  const expected = takesAll ? expectation?.expected : undefined;
  if (Array.isArray(expected)) return expected.length;
  return typeof expected === 'number' ? expected : undefined;
}

function gapOf(steps: Step[], root: Node): Gap {
  const index = brokenLink(steps, [root]);
  const step = steps[index] as Step;
  const terms = termsOf([step]);
  const words = terms.findLast(term => term.kind === 'words');
  const role = termsOf(steps.slice(0, index + 1)).find(term => term.kind === 'role' && !term.depth && !term.isFilter);
  const roleInCss = step.kind === 'selector' ? /role=["']?(\w+)/.exec(step.selector)?.[1] : undefined;
  return {
    step,
    scopes: index ? find(steps.slice(0, index), root) : [root],
    role: role?.text ?? roleInCss,
    words: words?.match,
    text: (words ?? terms.findLast(term => term.kind === 'identifier'))?.text ?? '',
  };
}

/** Whether the broken link is looked for in a place that takes in this element. */
export const isInReach = (element: Element, { scopes }: Gap) =>
  scopes.some(scope => !(scope instanceof Element) || holds(scope, element));

/** Whether the page has something so like it that the locator is the likelier fault. */
export function hasNearMiss({ steps, situation, gap }: Sought, rows: Element[]): boolean {
  if (!gap) return false;
  const fixes = repair(steps, situation);
  const [best] = screen(steps, fixes, situation);
  const [nearest] = fixes;
  if (!best || best.element !== nearest?.element || leavesPassingRole(steps, nearest.mended)) return false;
  if (best.isSlip || best.keepsTarget || keepsWords(steps, best.steps)) return true;
  // Only of a known record has it been judged whether it is another one.
  const isOtherRow = !recordOf(best.element) && rows.some(row => holds(row, best.element));
  return best.confidence >= CONFIDENT && !isOtherRow;
}
