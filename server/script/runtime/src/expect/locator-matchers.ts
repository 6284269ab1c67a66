// The matchers of a locator.
import { boolean, float, mismatch, oneOf, optional, string } from '../core/validate';
import { toMatchAriaSnapshot } from './aria-snapshot';
import { toHaveJSProperty } from './js-property';
import type { Matcher, MatcherContext, MatcherResult, Matchers } from './matcher';
import { asLocator, checkInEngine, toWire, type Question } from './web-check';
import { checkIsText, titleOf, type WebOptions } from './web-failure';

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

/** Each with its name in Playwright's errors. */
const TEXT_OPTIONS = {
  ignoreCase: { type: boolean, path: 'expectedText[0].ignoreCase' },
  useInnerText: { type: boolean, path: 'useInnerText' },
  pseudo: { type: oneOf('before', 'after'), path: 'pseudo' },
};

interface TextRules {
  takesList?: boolean;
  isSubstring?: boolean;
  /** The options that the matcher knows. */
  options?: (keyof typeof TEXT_OPTIONS)[];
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
  for (const name of rules.options ?? []) {
    const { type, path } = TEXT_OPTIONS[name];
    Object.assign(question, { [name]: optional<unknown>(type)(options?.[name], `${titleOf(context)}: ${path}`) });
  }
  const given = property === undefined ? [expected, options] : [property, expected, options];
  return checkInEngine(context, { ...claim, subject, given, options }, question);
}

function text(rules: TextRules = {}): Matcher {
  return function (received: unknown, expected: unknown, options?: Options) {
    return checkText(this, received, [undefined, expected, options], rules);
  };
}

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
    if (options?.checked === false && !options.indeterminate) {
      const wording = { expected: 'unchecked', args: '{ checked: false }' };
      return checkState(this, received, [options], wording, { state: false });
    }
    if (!options?.indeterminate) return checkState(this, received, [options], { expected: 'checked' });
    const wording = { expected: 'indeterminate', args: '{ indeterminate: true }' };
    return checkState(this, received, [options], wording, { indeterminate: true, state: options.checked });
  },

  async toBeInViewport(received: unknown, options?: Options) {
    const ratio = optional(float)(options?.ratio, `${titleOf(this)}: expectedNumber`);
    return checkState(this, received, [options], { expected: 'in viewport' }, { ratio });
  },

  toContainClass(received: unknown, expected: unknown, options?: Options) {
    if (expected instanceof RegExp) throw new Error('"expected" argument in toContainClass cannot be a RegExp value');
    if (Array.isArray(expected) && expected.some(item => item instanceof RegExp))
      throw new Error('"expected" argument in toContainClass cannot contain RegExp values');
    return checkText(this, received, [undefined, expected, options], { takesList: true });
  },

  toHaveAttribute(received: unknown, name: string, expected: unknown, options?: Options) {
    string(name, `${titleOf(this)}: expressionArg`);
    // Taken for the options, a value that `getAttribute` did not find would let the assertion pass.
    if (expected === null) throw new TypeError("Cannot read properties of null (reading 'timeout')");
    const isOptions = !options && typeof expected === 'object' && !(expected instanceof RegExp);
    if (expected !== undefined && !isOptions)
      return checkText(this, received, [name, expected, options], { options: ['ignoreCase'] });
    const given = (isOptions ? expected : options) as Options | undefined;
    return checkState(this, received, [name, given], { expected: 'have attribute' }, { property: name });
  },

  toHaveCSS(received: unknown, name: string, expected: unknown, options?: Options) {
    string(name, `${titleOf(this)}: expressionArg`);
    return checkText(this, received, [name, expected, options], { options: ['pseudo'] });
  },

  toHaveCount(received: unknown, expected: number, options?: Options) {
    const subject = asLocator(this, received);
    if (typeof expected !== 'number') throw mismatch(`${titleOf(this)}: expectedNumber`, 'float', expected);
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
