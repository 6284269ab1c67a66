// The matchers of a locator.
import { float, optional } from '../core/validate';
import { toMatchAriaSnapshot } from './aria-snapshot';
import { toHaveJSProperty } from './js-property';
import type { Matcher, MatcherContext, MatcherResult, Matchers } from './matcher';
import { asLocator, checkInEngine, toWire, type Question } from './web-check';
import { checkIsText, type WebOptions } from './web-failure';

type Options = WebOptions & Pick<Question, 'ignoreCase' | 'useInnerText' | 'pseudo' | 'ratio' | 'indeterminate'>;
type StateOptions = Options & Record<string, boolean | undefined>;

function checkState(
  context: MatcherContext,
  received: unknown,
  given: [...unknown[], Options | undefined],
  wording: { expected: string; args?: string },
  question: Question = {},
): Promise<MatcherResult> {
  const options = given.at(-1) as Options | undefined;
  const subject = asLocator(context, received);
  return checkInEngine(context, { subject, given, options, form: 'state', args: '', ...wording }, question);
}

/** With an `opposite`, the option that is named after the state can turn it round: `{ visible: false }`. */
function state(word: string, opposite?: string): Matcher {
  return function (received: unknown, options?: StateOptions) {
    if (!opposite || options?.[word] === undefined || options[word])
      return checkState(this, received, [options], { expected: word });
    return checkState(this, received, [options], { expected: opposite, args: `{ ${word}: false }` }, { state: false });
  };
}

interface TextRules {
  takesList?: boolean;
  isSubstring?: boolean;
  /** The options that the matcher knows. */
  options?: ('ignoreCase' | 'useInnerText' | 'pseudo')[];
}

function checkText(
  context: MatcherContext,
  received: unknown,
  [property, expected, options]: [string | undefined, unknown, Options | undefined],
  rules: TextRules,
): Promise<MatcherResult> {
  const subject = asLocator(context, received);
  const isList = rules.takesList && Array.isArray(expected);
  const form = isList ? 'value' : rules.isSubstring ? 'substring' : 'text';
  const claim = { args: 'expected', expected, form } as const;
  if (!isList) checkIsText(context, { ...claim, locator: subject });
  const question: Question = { expected: toWire(expected), property };
  for (const name of rules.options ?? []) Object.assign(question, { [name]: options?.[name] });
  const given = property === undefined ? [expected, options] : [property, expected, options];
  return checkInEngine(context, { ...claim, subject, given, options }, question);
}

function text(rules: TextRules = {}): Matcher {
  return function (received: unknown, expected: unknown, options?: Options) {
    return checkText(this, received, [undefined, expected, options], rules);
  };
}

function checkType({ name }: MatcherContext, field: string, value: unknown, type: 'string' | 'number'): void {
  if (typeof value !== type)
    throw new Error(`Expect "${name}": ${field}: expected ${type === 'number' ? 'float' : type}, got ${typeof value}`);
}

const checked = state('checked', 'unchecked');

export const locatorMatchers: Matchers = {
  toBeAttached: state('attached', 'detached'),
  toBeDisabled: state('disabled'),
  toBeEditable: state('editable', 'readOnly'),
  toBeEmpty: state('empty'),
  toBeEnabled: state('enabled', 'disabled'),
  toBeFocused: state('focused'),
  toBeHidden: state('hidden'),
  toBeVisible: state('visible', 'hidden'),

  toContainText: text({ takesList: true, isSubstring: true, options: ['ignoreCase', 'useInnerText'] }),
  toHaveAccessibleDescription: text({ options: ['ignoreCase'] }),
  toHaveAccessibleErrorMessage: text({ options: ['ignoreCase'] }),
  toHaveAccessibleName: text({ options: ['ignoreCase'] }),
  toHaveClass: text({ takesList: true }),
  toHaveId: text(),
  toHaveText: text({ takesList: true, options: ['ignoreCase', 'useInnerText'] }),
  toHaveValue: text(),

  toHaveJSProperty,
  toMatchAriaSnapshot,

  toBeChecked(received: unknown, options?: StateOptions) {
    if (!options?.indeterminate) return Reflect.apply(checked, this, [received, options]);
    const wording = { expected: 'indeterminate', args: '{ indeterminate: true }' };
    return checkState(this, received, [options], wording, { indeterminate: true, state: options.checked });
  },

  async toBeInViewport(received: unknown, options?: Options) {
    const ratio = optional(float)(options?.ratio, 'expect.toBeInViewport: ratio');
    return checkState(this, received, [options], { expected: 'in viewport' }, { ratio });
  },

  toContainClass(received: unknown, expected: unknown, options?: Options) {
    if (expected instanceof RegExp) throw new Error('"expected" argument in toContainClass cannot be a RegExp value');
    if (Array.isArray(expected) && expected.some(item => item instanceof RegExp))
      throw new Error('"expected" argument in toContainClass cannot contain RegExp values');
    return checkText(this, received, [undefined, expected, options], { takesList: true });
  },

  toHaveAttribute(received: unknown, name: string, expected: unknown, options?: Options) {
    checkType(this, 'expressionArg', name, 'string');
    const isOptions = !options && typeof expected === 'object' && !(expected instanceof RegExp);
    if (expected !== undefined && !isOptions)
      return checkText(this, received, [name, expected, options], { options: ['ignoreCase'] });
    const given = (isOptions ? expected : options) as Options | undefined;
    return checkState(this, received, [name, given], { expected: 'have attribute' }, { property: name });
  },

  toHaveCSS(received: unknown, name: string, expected: unknown, options?: Options) {
    checkType(this, 'expressionArg', name, 'string');
    return checkText(this, received, [name, expected, options], { options: ['pseudo'] });
  },

  toHaveCount(received: unknown, expected: number, options?: Options) {
    const subject = asLocator(this, received);
    checkType(this, 'expectedNumber', expected, 'number');
    const given = [expected, options];
    return checkInEngine(this, { subject, given, options, args: 'expected', expected, form: 'value' }, { expected });
  },

  toHaveRole(received: unknown, expected: unknown, options?: Options) {
    if (typeof expected !== 'string') throw new Error('"role" argument in toHaveRole must be a string');
    return checkText(this, received, [undefined, expected, options], {});
  },

  toHaveValues(received: unknown, expected: unknown, options?: Options) {
    if (!Array.isArray(expected)) throw new TypeError('"values" argument in toHaveValues must be an array');
    return checkText(this, received, [undefined, expected, options], { takesList: true });
  },
};
