// Turns the arguments of `getByRole`, `filter` and the like into locator steps.
import { failure } from '../core/errors';
import { boolean, mismatch, type Options } from '../core/validate';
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

export function roleSteps(role: unknown, options: Options): Step[] {
  if (typeof role !== 'string') throw mismatch('getByRole: role', 'string', role);
  const step: Step = { kind: 'role', role };
  const steps: Step[] = [step];
  if (!options) return steps;
  const { name, description, exact, level } = options;
  if (name !== undefined) step.name = textMatch(name, exact, 'getByRole: name');
  if (description !== undefined) step.description = textMatch(description, exact, 'getByRole: description');
  if (level !== undefined) step.level = wholeNumber(level, 'getByRole: level');
  for (const state of ROLE_STATES) {
    const value = options[state];
    if (value === undefined) continue;
    // The types leave `mixed` out, but Playwright takes it.
    if (value === 'mixed') steps.push(mixedState(role, state));
    else step[state] = boolean(value === 'true' || (value !== 'false' && value), `getByRole: ${state}`);
  }
  return steps;
}

function mixedState(role: string, state: string): Step {
  return { kind: 'and', locator: [{ kind: 'selector', selector: `role=${role}[${state}="mixed"][include-hidden]` }] };
}

/** Takes numeric text too, as a `for…in` loop gives. */
export function wholeNumber(value: unknown, path: string): number {
  const number = Math.trunc(Number(value));
  if (Number.isNaN(number)) throw mismatch(path, 'integer', value);
  return Math.max(-(2 ** 31), Math.min(number, 2 ** 31 - 1));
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
