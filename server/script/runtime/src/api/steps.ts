// Turns the arguments of `getByRole`, `filter` and the like into locator steps.
import { failure } from '../core/errors';
import { mismatch, type Options } from '../core/validate';
import type { Step, TextMatch } from '../generated';
import type { Frame } from './frame';
import { Locator } from './locator';

const ROLE_STATES = ['checked', 'disabled', 'expanded', 'includeHidden', 'pressed', 'selected'] as const;
/** The host reads JSON 127 deep, and each locator inside another takes two levels. */
const MAX_NESTING = 50;

export function textMatch(text: unknown, exact: unknown, path: string): TextMatch {
  if (text instanceof RegExp) return { regex: text.source, flags: text.flags };
  if (typeof text !== 'string' && typeof text !== 'number') throw mismatch(path, 'string or RegExp', text);
  return { text: String(text), exact: Boolean(exact) };
}

/** A value that a step cannot hold goes into a selector, so that the engine judges it when the locator is used. */
export function roleSteps(given: unknown, options: Options): Step[] {
  const role = String(given);
  if (!/^\s*[\w-]+\s*$/.test(role)) return [{ kind: 'selector', selector: `internal:role=${role}` }];
  const step: Step = { kind: 'role', role };
  const steps: Step[] = [step];
  if (!options) return steps;
  const { name, description, exact } = options;
  if (name !== undefined) step.name = textMatch(name, exact, 'getByRole: name');
  if (description !== undefined) step.description = textMatch(description, exact, 'getByRole: description');
  if (options.level !== undefined) {
    step.level = wholeNumber(options.level);
    if (step.level === undefined) steps.push(withCondition(role, 'level', options.level));
  }
  for (const state of ROLE_STATES) {
    if (options[state] === undefined) continue;
    const value = String(options[state]);
    if (value === 'true' || value === 'false') step[state] = value === 'true';
    else steps.push(withCondition(role, state === 'includeHidden' ? 'include-hidden' : state, value));
  }
  return steps;
}

/** Such as `checked: 'mixed'`, which the types leave out but Playwright takes. */
function withCondition(role: string, name: string, value: unknown): Step {
  const selector = `role=${role}[${name}=${JSON.stringify(String(value))}][include-hidden]`;
  return { kind: 'and', locator: [{ kind: 'selector', selector }] };
}

export function nthStep(given: unknown): Step {
  const index = wholeNumber(given);
  return index === undefined ? { kind: 'selector', selector: `nth=${String(given)}` } : { kind: 'nth', index };
}

/** Takes numeric text too, as a `for…in` loop gives. */
function wholeNumber(value: unknown): number | undefined {
  const number = Number(String(value));
  return Number.isSafeInteger(number) ? number : undefined;
}

function nestingOf(steps: Step[]): number {
  return steps.reduce(
    (deepest, step) => ('locator' in step ? Math.max(deepest, 1 + nestingOf(step.locator)) : deepest),
    0,
  );
}

/** The steps of a locator that is an argument of one in `frame`. */
export function stepsWithin(frame: Frame, locator: unknown, subject = 'Locators'): Step[] {
  if (locator instanceof Locator && locator._frame === frame) {
    if (nestingOf(locator._scope) < MAX_NESTING) return locator._scope;
    throw failure(
      'LIMIT_EXCEEDED',
      `The locator is nested too deeply: at most ${MAX_NESTING} may be inside each other.`,
    );
  }
  const hint = locator instanceof Locator ? '' : ` Expected a Locator, got ${typeof locator}.`;
  throw new Error(`${subject} must belong to the same frame.${hint}`);
}

export function filterSteps(frame: Frame, options: Options): Step[] {
  const steps: Step[] = [];
  if (!options) return steps;
  for (const kind of ['hasText', 'hasNotText'] as const) {
    if (options[kind]) steps.push({ kind, match: textMatch(options[kind], false, `filter: ${kind}`) });
  }
  for (const kind of ['has', 'hasNot'] as const) {
    if (options[kind]) steps.push({ kind, locator: stepsWithin(frame, options[kind], `Inner "${kind}" locator`) });
  }
  if (options.visible !== undefined) steps.push({ kind: 'visible', visible: Boolean(options.visible) });
  return steps;
}
