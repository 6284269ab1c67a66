// Turns a locator with several matches into one for each of the likeliest, changing it as little as will do.
import { isBlocked } from '../../actionability/barrier';
import type { Step } from '../../generated';
import { escapeRegex } from '../../selectors/text-match';
import { anchored, keyedBy, meaningfulAnchors, styledAnchors } from '../anchors';
import { DEFAULT_ORDER, stepsBy } from '../candidates';
import { generateLocator } from '../generator';
import { isOnly, take } from '../search';
import { tryFind, type Situation } from './mend';
import { fitness } from './needs';

/** Of a thousand matches, the one that was meant is not going to be guessed. */
const MOST_WEIGHED = 50;
/** The share of a match that is likelier than every other. */
export const STANDS_OUT = 0.96;

export interface Narrowed {
  element: Element;
  steps: Step[];
  /** From 0 to 1: how far it stands out from the other matches. */
  share: number;
}

function exactly(step: Step): Step[] | undefined {
  if (step.kind === 'role')
    return step.name && 'text' in step.name ? [{ ...step, name: { ...step.name, exact: true } }] : undefined;
  if (!('match' in step) || !('text' in step.match) || step.kind === 'hasNotText') return undefined;
  const match = { ...step.match, exact: true };
  return [step.kind === 'hasText' ? { kind: 'has', locator: [{ kind: 'text', match }] } : { ...step, match }];
}

/** The locator with one of its texts made exact, the last first. */
function exactForms(steps: Step[]): Step[][] {
  return steps
    .flatMap((step, index) => {
      const exact = exactly(step);
      // A row's name is all its cells, of which the text is one.
      const cell =
        step.kind === 'role' && step.role === 'row' && step.name && exactly({ kind: 'hasText', match: step.name });
      const forms = [...(cell ? [[{ ...step, name: undefined }, ...cell]] : []), ...(exact ? [exact] : [])];
      return forms.map(form => steps.toSpliced(index, 1, ...form));
    })
    .reverse();
}

/** The matches that have no more than the asked name or text, if others do have more. */
export function exactMatches(steps: Step[], matches: Element[], root: Node): Set<Element> {
  const forms = [...exactForms(steps), ...wholeForms(steps)];
  for (const form of forms) {
    const found = tryFind(form, root);
    if (found.length && found.length < matches.length) return new Set(found);
  }
  return new Set();
}

/** As exact, but in any case, and with the colon or the star that a label may end in. */
function wholeForms(steps: Step[]): Step[][] {
  const last = steps.at(-1) as Step;
  const match =
    last.kind === 'role' ? last.name : last.kind === 'label' || last.kind === 'text' ? last.match : undefined;
  if (!match || 'regex' in match) return [];
  const whole = { regex: `^[\\s*]*${escapeRegex(match.text.trim())}[\\s:*]*$`, flags: 'i' };
  return [steps.with(-1, { ...last, [last.kind === 'role' ? 'name' : 'match']: whole })];
}

export function narrow(steps: Step[], matches: Element[], count: number, situation: Situation): Narrowed[] {
  const { root, need } = situation;
  const exact = exactMatches(steps, matches, root);
  const weighed = [...new Set([...take(exact, MOST_WEIGHED), ...matches.slice(0, MOST_WEIGHED)])]
    .filter(element => matches.includes(element))
    .map(element => {
      const state = fitness(element, need);
      const isCovered = state === 1 && need !== 'none' && need !== 'visible' && isBlocked(element);
      return { element, weight: state * (exact.has(element) ? 1 : 0.9) * (isCovered ? 0.87 : 1) };
    })
    .sort((a, b) => b.weight - a.weight);

  const best = weighed[0]?.weight;
  const isTied = weighed[1]?.weight === best;
  return weighed.slice(0, count).map(({ element, weight }) => ({
    element,
    steps: narrowTo(element, steps, situation),
    share: weight !== best ? 0.5 : isTied ? 0.7 : STANDS_OUT,
  }));
}

function narrowTo(element: Element, steps: Step[], { root, preferences }: Situation): Step[] {
  const last = steps.at(-1) as Step;
  const start = steps.slice(0, -1);
  const { order, testIdAttribute } = preferences;
  const fuller =
    last.kind === 'role' || last.kind === 'text' || last.kind === 'label' || last.kind === 'placeholder'
      ? stepsBy(last.kind, element, testIdAttribute).map(step => [...start, { ...last, ...step } as Step])
      : [];
  const refined: Step[][] = [...exactForms(steps), ...fuller, [...steps, { kind: 'visible', visible: true }]];
  const unique = (forms: Step[][]) => forms.find(form => isOnly(element, form, root));
  const under = (anchors: typeof styledAnchors) =>
    steps.some(step => step.kind === 'or' || step.kind === 'within')
      ? undefined
      : take(anchored(element, [steps, ...refined], anchors, root), 1)[0];

  const kept =
    unique(refined) ??
    under(meaningfulAnchors([...new Set([...order, ...DEFAULT_ORDER])], testIdAttribute)) ??
    unique(keyedBy(last, element).map(form => [...start, ...form])) ??
    under(styledAnchors);
  if (kept) return kept;
  const fresh = generateLocator(element, preferences);
  if (fresh.at(-1)?.kind !== 'nth' && isOnly(element, fresh, root)) return fresh;
  return [...steps, { kind: 'nth', index: tryFind(steps, root).indexOf(element) }];
}
