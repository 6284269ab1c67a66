// Mends a `getBy…` step: finds the elements that go by nearly that text, in that way or in another.
import { ROLES_WITH, STATE_READERS } from '../../aria/states';
import { isHiddenFromAria } from '../../aria/visibility';
import { isField } from '../../elements/native';
import { controlOf, hitAreaOf } from '../../elements/retarget';
import type { Step, TextMatch } from '../../generated';
import type { RoleStep } from '../../selectors/by-role';
import { attributeNames } from '../../selectors/engines';
import { verbatimTest } from '../../selectors/text-match';
import { descriptionOf } from '../../aria/name';
import { css, cssString, excerpt, meaningfulRole, type Strategy } from '../candidates';
import { withoutCount } from '../counts';
import { durablePart } from '../durable';
import { isInteractive } from '../pick';
import { MASK } from '../secrets';
import { whyHidden } from './hidden';
import { likeliest, type Mend, type Situation } from './mend';
import { AKIN, roleAffinity } from './roles';
import { likenessTo, RELATED, type Difference, type Likeness } from './similarity';
import { shortlist } from './shortlist';
import { nameEvenIfHidden, survey, type Handle } from './survey';
import { capitalize, mention, nounFor, quote, quoteMatch, STATE_OPTIONS, TEXT_NOUNS, withArticle } from './wording';

type TextStep = Extract<Step, { match: TextMatch }> & { kind: Strategy };
export type GetByStep = RoleStep | TextStep;

const HANDLES_TRIED = 40;
const MENDS_KEPT = 8;

export const isGetBy = (step: Step): step is GetByStep => step.kind in TEXT_NOUNS;

/** The words of a pattern, to compare as if they were a text. */
export function literalOf(match: TextMatch): { text: string; exact: boolean } {
  if (!('regex' in match)) return match;
  const text = match.regex.replace(
    /\\([^a-z])|\\[a-z]|\[[^\]]*\]|\{[\d,]*\}|[.*+?^$()|]/gi,
    (_, kept?: string) => kept ?? ' ',
  );
  return { text: text.trim().replace(/\s+/g, ' '), exact: false };
}

export function mendGetBy(step: GetByStep, scopes: Node[], situation: Situation): Mend[] {
  const written = step.kind === 'role' ? step.name : step.match;
  if (!written) return mendBareRole(step as RoleStep, shortlist(scopes, (step as RoleStep).role));

  const { text, exact } = literalOf(written);
  const elements = shortlist(scopes, text);
  const likeness = likenessTo(text, exact);
  const accepts = verbatimTest(written);
  // A text that the step accepts is right, however much longer it is. The fault is then elsewhere.
  const judge = (actual: string): Likeness => {
    const found = likeness(actual);
    return accepts(actual) ? { score: Math.max(found.score, 0.8 + 0.2 * found.score), difference: 'none' } : found;
  };
  const testIdAttribute = step.kind === 'testId' ? step.attribute : situation.preferences.testIdAttribute;
  const ranked = survey(elements, attributeNames(testIdAttribute), step.kind === 'role' ? step.role : undefined)
    .map(handle => ({ handle, ...judge(handle.text) }))
    .filter(({ score }) => score >= RELATED)
    .map(found => ({ ...found, score: found.score * affinity(step, found.handle) }))
    .sort((a, b) => b.score - a.score);

  const mends = new Map<string, Mend>();
  const seen = new Map<string, number>();
  for (const { handle, score, difference } of ranked) {
    // A few of each will do, of a button that is in every row.
    const kind = `${handle.kind} ${meaningfulRole(handle.element)} ${handle.text}`;
    const count = seen.get(kind) ?? 0;
    if (count === 5) continue;
    if (seen.set(kind, count + 1).size > HANDLES_TRIED) break;
    const mend = rewrite({ step, written, handle, difference, testIdAttribute });
    const key = JSON.stringify(mend.steps);
    if (mend.reason && !mends.has(key)) mends.set(key, { ...mend, confidence: mend.confidence * score });
  }
  return likeliest([...mends.values()], MENDS_KEPT);
}

/** How likely it is that someone who wrote this kind of step meant this kind of text. */
function affinity(step: GetByStep, { kind, element, attribute }: Handle): number {
  const isIdentifier = kind === 'testId' || kind === 'attribute';
  if (step.kind === 'role') {
    const role = meaningfulRole(kind === 'text' ? hitAreaOf(controlOf(element)) : element);
    const likeRole = role ? roleAffinity(step.role, role) : isField(element) ? 0.85 : 0.66;
    return likeRole * (kind === 'role' ? 1 : isIdentifier ? 0.7 : 0.88);
  }
  if (kind === step.kind) return 1;
  if (step.kind === 'testId') return attribute?.startsWith('data-') ? 0.93 : isIdentifier ? 0.8 : 0.6;
  if (isIdentifier) return 0.62;
  if (step.kind === 'label' || step.kind === 'placeholder') {
    if (isField(element)) return kind === 'role' ? 0.86 : 0.88;
    return isInteractive(element) ? 0.78 : 0.7;
  }
  return kind === 'text' ? 0.76 : kind === 'role' ? 0.84 : 0.85;
}

interface Finding {
  step: GetByStep;
  written: TextMatch;
  handle: Handle;
  difference: Difference;
  testIdAttribute: string;
}

/** The written match if it was right, and else the real text, as exact as the written one. */
function matchFor(text: string, { written, difference, handle }: Finding): TextMatch {
  if (difference === 'none' && text === handle.text) return written;
  // A number that was not asked for may be another one on the next run.
  const words = /\d/.test(literalOf(written).text) ? text : (withoutCount(text, handle.element) ?? text);
  const usable = excerpt(words.includes(MASK) ? durablePart(words) : words);
  return { text: usable, exact: usable === text && 'exact' in written && written.exact };
}

/** The reason is empty if there is nothing to change. */
function rewrite(finding: Finding): Mend {
  const { step, handle, testIdAttribute } = finding;
  const { kind, text, element } = handle;
  const noun = kind === 'attribute' ? `${handle.attribute} attribute` : TEXT_NOUNS[kind];

  if (step.kind === 'role' && kind !== 'role') {
    const control = kind === 'text' ? hitAreaOf(controlOf(element)) : element;
    const name = meaningfulRole(control) === step.role && nameEvenIfHidden(control);
    if (name && name !== text) {
      const reason = `The ${step.role} with the ${noun} ${quote(text)} is named ${quote(name)}, and getByRole goes by the name.`;
      return fitRole({ ...step, name: matchFor(name, finding) }, control, [reason]);
    }
    if (name) return rewrite({ ...finding, handle: { element: control, kind: 'role', text } });
  }
  const match = matchFor(text, finding);
  const wording = wordingReasons(finding, noun);

  if (step.kind === 'role' && kind === 'role') return fitRole({ ...step, name: match }, element, wording);
  if (step.kind === kind) return { steps: [{ ...step, match } as Step], confidence: 1, reason: wording.join(' ') };

  const role = meaningfulRole(element);
  const lack = role ? (role === (step as RoleStep).role ? 'name' : '') : 'role';
  const reason =
    step.kind !== 'role'
      ? `${quote(text)} is the ${nounFor(element)}'s ${noun}, not its ${TEXT_NOUNS[step.kind]}.`
      : `${quote(text)} is the ${noun} of ${withArticle(nounFor(element))}, which ${lack ? `has no ${lack}` : `is not ${withArticle(step.role)}`}.`;
  const advice =
    step.kind === 'testId' && handle.attribute?.startsWith('data-') ? [`getByTestId reads ${step.attribute}.`] : [];
  const reasons = [reason, ...advice];
  if (kind === 'role') return fitRole({ kind, role: role ?? '', name: loosened(match, step) }, element, reasons);

  const replacement: Step =
    kind === 'attribute'
      ? css(`[${handle.attribute}=${cssString(text)}]`)
      : kind === 'testId'
        ? { kind, attribute: testIdAttribute, match: { text, exact: true } }
        : { kind, match: loosened(match, step) };
  return { steps: [replacement], confidence: 1, reason: reasons.join(' ') };
}

/** A test id is exact without anyone having asked for that. */
const loosened = (match: TextMatch, step: GetByStep): TextMatch =>
  step.kind === 'testId' && 'text' in match ? { text: match.text, exact: false } : match;

function wordingReasons({ step, written, handle, difference }: Finding, noun: string): string[] {
  if (difference === 'none') return [];
  const subject =
    handle.kind === 'role'
      ? `The ${nounFor(handle.element)} ${handle.isPart ? 'has the text' : 'is named'}`
      : `The ${noun} is`;
  const fact = `${subject} ${quote(handle.text)}, not ${quoteMatch(written)}`;
  const cause =
    'regex' in written ? 'without the i flag' : step.kind === 'testId' ? 'in a test id' : 'with exact: true';
  if (difference === 'case') return [`${fact}: case matters ${cause}.`];
  if (difference === 'space') return [`${fact}: the white space differs.`];
  if (difference === 'punctuation') return [`${fact}: the punctuation differs.`];
  return [difference === 'longer' && 'text' in written ? `${fact}: all of it must match ${cause}.` : `${fact}.`];
}

/** Changes whatever else in a role step keeps it from matching the element. */
function fitRole(step: RoleStep, element: Element, reasons: string[]): Mend {
  const role = meaningfulRole(element) ?? step.role;
  const fitted: RoleStep = { ...step, role };
  const subject = capitalize(mention(element));
  const all = [...reasons];
  let confidence = 1;

  if (role !== step.role) {
    const name = nameEvenIfHidden(element);
    all.unshift(`${name ? quote(name) : 'The element'} is ${withArticle(role)}, not ${withArticle(step.role)}.`);
  }
  for (const option of STATE_OPTIONS) {
    if (step[option] == null) continue;
    const actual = option === 'disabled' || ROLES_WITH[option].has(role) ? STATE_READERS[option](element) : undefined;
    if (actual === step[option]) continue;
    // A named element needs no state to be found, and is better found without one that changes.
    const keeps = typeof actual === 'number' ? actual > 0 : typeof actual === 'boolean' && !step.name;
    Object.assign(fitted, { [option]: keeps ? actual : undefined });
    if (role === step.role)
      all.push(`${subject} ${describeState(option, actual)}, so ${option}: ${step[option]} rules it out.`);
    confidence *= 0.93;
  }
  if (step.description && !verbatimTest(step.description)(descriptionOf(element))) {
    fitted.description = undefined;
    all.push(`${subject} does not have the description ${quoteMatch(step.description)}.`);
    confidence *= 0.9;
  }
  if (!step.includeHidden && isHiddenFromAria(element)) {
    fitted.includeHidden = true;
    all.push(`${subject} is hidden, so getByRole skips it: ${whyHidden(element)}.`);
    confidence *= all.length > 1 ? 0.85 : 0.98;
  }
  return { steps: [fitted], confidence, reason: all.join(' ') };
}

function describeState(option: string, actual: boolean | string | number | undefined): string {
  if (option === 'level') return actual ? `is at level ${actual}` : 'has no level';
  if (actual === undefined) return `has no aria-${option}`;
  return `is ${actual === 'mixed' ? 'partly ' : actual ? '' : 'not '}${option}`;
}

/** With no name to go by, another role is only a guess. */
function mendBareRole(step: RoleStep, elements: Element[]): Mend[] {
  const byRole = new Map<string, Element[]>();
  for (const element of elements) {
    const role = meaningfulRole(element);
    const group = role && byRole.get(role);
    if (group) group.push(element);
    else if (role) byRole.set(role, [element]);
  }
  const mends = [...byRole].flatMap(([role, group]) => {
    const likeRole = roleAffinity(step.role, role);
    if (likeRole < AKIN) return [];
    return group.slice(0, 10).map(element => {
      const mend = fitRole(step, element, []);
      return { ...mend, confidence: mend.confidence * likeRole * (likeRole > 0.92 ? 0.92 : 0.8) };
    });
  });
  const distinct = new Map(mends.toReversed().map(mend => [JSON.stringify(mend.steps), mend]));
  return likeliest(
    [...distinct.values()].filter(mend => mend.reason),
    MENDS_KEPT,
  );
}
