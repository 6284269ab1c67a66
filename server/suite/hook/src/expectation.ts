// What a message of Playwright's protocol asks of an element, in the terms of Footlight's page engine.

import { argumentOf, matcherOf, type ExpectedText } from './code';
import type { Expectation, JsonValue, OptionQuery } from './generated';
import type { Params } from './internals';

const STATE_MATCHERS = new Set(
  `toBeAttached toBeChecked toBeDisabled toBeEditable toBeEmpty toBeEnabled toBeFocused toBeHidden
  toBeVisible`.split(/\s+/),
);
const TEXT_MATCHERS = new Set(
  `toContainClass toContainText toHaveAccessibleDescription toHaveAccessibleErrorMessage toHaveAccessibleName
  toHaveAttribute toHaveCSS toHaveClass toHaveId toHaveRole toHaveText toHaveTitle toHaveValue
  toHaveValues`.split(/\s+/),
);
/** Each stands for a matcher with an option such as `{ attached: false }`. */
const OPPOSITES = new Set(['to.be.detached', 'to.be.readonly', 'to.be.unchecked']);

type Details = Omit<Expectation, 'matcher' | 'not'>;

function stateDetails({ expression, expectedValue }: Params): Details {
  const { checked, indeterminate } = Object(argumentOf(expectedValue)) as Params;
  const isOpposite = OPPOSITES.has(String(expression)) || checked === false;
  return { state: isOpposite ? false : undefined, indeterminate: indeterminate === true || undefined };
}

function toWire({ string, regexSource = '', regexFlags = '' }: ExpectedText): JsonValue {
  return string ?? { regex: regexSource, flags: regexFlags };
}

function textDetails(params: Params, isList: boolean): Details {
  const texts = (params.expectedText ?? []) as ExpectedText[];
  const values = texts.map(toWire);
  return {
    expected: isList ? values : values[0],
    property: params.expressionArg as string | undefined,
    ignoreCase: texts[0]?.ignoreCase,
    useInnerText: params.useInnerText as boolean | undefined,
    pseudo: params.pseudo as string | undefined,
  };
}

/** Undefined for what the engine cannot judge from the message: a URL, a JS property or an aria snapshot's YAML. */
export function expectationOf(method: string, params: Params): Expectation | undefined {
  if (method !== 'expect') return undefined;
  const { name, isList } = matcherOf(params);
  const claim = { matcher: name, not: params.isNot === true };
  const number = params.expectedNumber as number | undefined;
  if (name === 'toHaveCount') return { ...claim, expected: number };
  if (name === 'toBeInViewport') return { ...claim, ratio: number };
  if (STATE_MATCHERS.has(name)) return { ...claim, ...stateDetails(params) };
  return TEXT_MATCHERS.has(name) ? { ...claim, ...textDetails(params, isList) } : undefined;
}

/** Undefined for options that are given as handles, which mean nothing to Footlight. */
export function optionsOf(method: string, { options, elements }: Params): OptionQuery[] | undefined {
  return method === 'selectOption' && !elements ? (options as OptionQuery[] | undefined) : undefined;
}
