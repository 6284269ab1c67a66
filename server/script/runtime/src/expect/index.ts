// `expect` itself, with `soft`, `poll`, `configure` and `extend`.
import { entry } from '../core/entry-state';
import { notSupported } from '../core/errors';
import { addMatcher, Assertion, type Settings } from './assertion';
import { builtInAsymmetricMatchers, CustomMatcher } from './asymmetric';
import { jest } from './load-jest';
import { locatorMatchers } from './locator-matchers';
import type { Matcher, MatcherContext, MatcherResult, Matchers } from './matcher';
import { pageMatchers } from './page-matchers';
import { toPass, type RetryOptions } from './retry';
import { valueMatchers } from './value-matchers';

type MessageOr<Options> = string | (Options & { message?: string });

export interface Expect {
  (received: unknown, message?: MessageOr<unknown>): Assertion;
  readonly soft: Expect;
  readonly not: object;
  poll(produce: () => unknown, options?: MessageOr<Partial<RetryOptions>>): Assertion;
  configure(settings: Omit<Settings, 'poll'>): Expect;
  extend(matchers: Matchers): Expect;
  getState(): object;
}

/** The matchers of an `expect`, which those made from it by `configure` share. */
interface Vocabulary {
  Assertion: typeof Assertion;
  custom: Matchers;
  /** Inherited by each `expect` of this vocabulary. */
  asymmetric: { not: object };
}

const vocabularies = new WeakMap<Expect, Vocabulary>();

function refuse(name: string): Matcher {
  return () => {
    throw notSupported(`expect.${name}`, 'Footlight keeps no snapshot files.');
  };
}

const POLLABLE: Matchers = {
  ...valueMatchers,
  toMatchSnapshot: refuse('toMatchSnapshot'),
};
const RETRYING: Matchers = {
  ...locatorMatchers,
  ...pageMatchers,
  toPass,
  toHaveScreenshot: refuse('toHaveScreenshot'),
};
for (const [name, matcher] of Object.entries(POLLABLE)) addMatcher(Assertion, name, matcher, true);
for (const [name, matcher] of Object.entries(RETRYING)) addMatcher(Assertion, name, matcher, false);

function newVocabulary(): Vocabulary {
  return {
    Assertion: class extends Assertion {},
    custom: {},
    asymmetric: Object.setPrototypeOf(builtInAsymmetricMatchers(), Function.prototype),
  };
}

/** What a custom matcher has as `this`. The getter spares Jest's loading for one that words nothing. */
function customContext(context: MatcherContext, equals: (a: unknown, b: unknown) => boolean): object {
  return {
    ...context,
    customTesters: [],
    equals,
    get utils() {
      return jest().utils;
    },
  };
}

function refuseEquals(): never {
  throw new Error('Playwright gives a custom matcher no this.equals(). Use expect(a).toEqual(b) inside it.');
}

function learn(vocabulary: Vocabulary, name: string, matcher: Matcher): void {
  const asymmetric =
    (isNot: boolean) =>
    (...args: unknown[]) =>
      new CustomMatcher(`${isNot ? 'not.' : ''}${name}`, args, other => {
        const context = customContext({ name, isNot, promise: '', timeout: entry.expectTimeout }, jest().equals);
        const { pass }: MatcherResult = Reflect.apply(matcher, context, [other, ...args]);
        return Boolean(pass) !== isNot;
      });
  vocabulary.custom[name] = matcher;
  addMatcher(
    vocabulary.Assertion,
    name,
    function (...args: unknown[]) {
      return Reflect.apply(matcher, customContext(this, refuseEquals), args);
    },
    true,
  );
  Object.assign(vocabulary.asymmetric, { [name]: asymmetric(false) });
  Object.assign(vocabulary.asymmetric.not, { [name]: asymmetric(true) });
}

function vocabularyOf(matchers: Matchers): Vocabulary {
  const vocabulary = newVocabulary();
  for (const [name, matcher] of Object.entries(matchers)) learn(vocabulary, name, matcher);
  return vocabulary;
}

function createExpect(vocabulary: Vocabulary, settings: Settings): Expect {
  const withMessage = (given: MessageOr<unknown> | undefined): Settings => {
    const message = typeof given === 'string' ? given : given?.message;
    return message ? { ...settings, message } : settings;
  };
  const expect = (received: unknown, message?: MessageOr<unknown>) =>
    new vocabulary.Assertion(received, withMessage(message));

  const members: Omit<Expect, 'not'> = {
    get soft() {
      return createExpect(vocabulary, { ...settings, soft: true });
    },
    poll(produce, options) {
      if (typeof produce !== 'function') throw new Error('`expect.poll()` accepts only function as a first argument');
      return new vocabulary.Assertion(produce, {
        ...withMessage(options),
        poll: typeof options === 'object' ? options : {},
      });
    },
    configure: changes => createExpect(vocabulary, { ...settings, ...changes }),
    extend(matchers) {
      for (const [name, matcher] of Object.entries(matchers)) {
        if (typeof matcher !== 'function')
          throw new TypeError(
            `expect.extend: \`${name}\` is not a valid matcher. Must be a function, is "${typeof matcher}"`,
          );
        // Older tests ignore the result, so this `expect` learns them too, unless they replace one of its own.
        if (!(name in POLLABLE || name in RETRYING)) learn(vocabulary, name, matcher);
      }
      return createExpect(vocabularyOf({ ...vocabulary.custom, ...matchers }), settings);
    },
    getState: () => ({}),
  };
  Object.defineProperties(expect, Object.getOwnPropertyDescriptors(members));
  const complete: Expect = Object.setPrototypeOf(expect, vocabulary.asymmetric);
  vocabularies.set(complete, vocabulary);
  return complete;
}

export const expect = createExpect(newVocabulary(), {});

export function mergeExpects(...expects: Expect[]): Expect {
  return createExpect(vocabularyOf(Object.assign({}, ...expects.map(other => vocabularies.get(other)?.custom))), {});
}
