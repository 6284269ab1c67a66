// Translates `expect`: Playwright's own for pages, locators and responses, and `assert` for plain values.
import type * as t from '@babel/types';
import { isApiType } from '../../../runtime/src/language/api/members';
import { type Call } from '../syntax/tree';
import { apiMember, type Assertion, isList, typeOf } from '../syntax/types';
import { lookUp } from '../text';
import { pythonMember } from './api';
import { atom, type Code, comparison, Level, negate, refuse, within } from './code';
import { expression, list } from './expressions';
import type { PythonFile } from './file';
import { membership, search } from './library';
import { condition, definedness, identity, order } from './operators';
import { apiArguments } from './playwright';

const ORDERS: Record<string, string> = {
  toBeGreaterThan: '>',
  toBeGreaterThanOrEqual: '>=',
  toBeLessThan: '<',
  toBeLessThanOrEqual: '<=',
};

export const isAboutValue = ({ matcher }: Assertion) => Boolean(apiMember('GenericAssertions', matcher));

function checkModifiers(call: Call, { modifiers, head }: Assertion, allowed: string[]): void {
  const odd = modifiers.find(each => !allowed.includes(each));
  if (odd) refuse(call, `Python has no \`${odd}\` for this assertion`);
  const [, message] = head.arguments;
  if (message && typeOf(message) !== 'string') refuse(message, 'only a text can be the message');
}

export function webAssertion(call: Call, assertion: Assertion, file: PythonFile): Code {
  const { head, subject, modifiers, matcher } = assertion;
  checkModifiers(call, assertion, ['not', 'soft']);
  if (isAboutValue(assertion)) refuse(call, 'an `assert` must be a statement of its own');
  const owners = ['Locator', 'Page', 'APIResponse']
    .filter(each => (typeOf(subject) ?? each) === each)
    .map(each => `${each}Assertions`);
  const owner = owners.find(each => apiMember(each, matcher) && pythonMember(each, matcher));
  const member = owner && pythonMember(owner, matcher);
  if (!owner || !member) refuse(call, `Playwright for Python has no \`${matcher}\` for this`);
  file.classes.add('expect');
  const start = `expect${modifiers.includes('soft') ? '.soft' : ''}(${list(head.arguments, file)})`;
  return atom(
    `${start}.${modifiers.includes('not') ? 'not_' : ''}${member.name}(${apiArguments(call, owner, member, file)})`,
  );
}

function equality(subject: t.Node, expected: t.Node, isNegated: boolean, file: PythonFile): Code {
  const type = typeOf(expected);
  if (!type || isApiType(type.replace('[]', '')) || type === 'RegExp')
    refuse(expected, 'only plain values are compared');
  if (!isList(type) && type !== 'Record' && type !== 'Data') return identity(subject, expected, isNegated, file);
  const [left, right] = [subject, expected].map(each => within(expression(each, file), Level.sum));
  return comparison(`${left} ${isNegated ? '!=' : '=='} ${right}`);
}

function claim(call: Call, { subject, matcher }: Assertion, isNegated: boolean, file: PythonFile): Code {
  const [expected = call, digits] = call.arguments;
  const signed = (code: Code, isOpposite = isNegated) => (isOpposite ? negate(code) : code);
  const operand = (node: t.Node) => within(expression(node, file), Level.product);
  const operator = lookUp(ORDERS, matcher);
  if (operator) return signed(order(subject, operator, expected, file));
  switch (matcher) {
    case 'toBe':
      return identity(subject, expected, isNegated, file);
    case 'toEqual':
    case 'toStrictEqual':
      return equality(subject, expected, isNegated, file);
    case 'toBeTruthy':
    case 'toBeFalsy':
      return signed(condition(subject, file), isNegated !== (matcher === 'toBeFalsy'));
    case 'toBeNull':
      return comparison(`${operand(subject)} ${isNegated ? 'is not' : 'is'} None`);
    case 'toBeDefined':
    case 'toBeUndefined':
      return definedness(subject, isNegated !== (matcher === 'toBeDefined'), file);
    case 'toContain':
      return membership(subject, expected, isNegated, file);
    case 'toMatch':
      return typeOf(expected) === 'string'
        ? membership(subject, expected, isNegated, file)
        : signed(search(expected, subject, file));
    case 'toHaveLength': {
      const measure = isList(typeOf(subject)) ? 'len' : file.helper('length_of');
      return comparison(
        `${measure}(${expression(subject, file).text}) ${isNegated ? '!=' : '=='} ${operand(expected)}`,
      );
    }
    case 'toBeCloseTo':
      return signed(
        comparison(
          `abs(${operand(subject)} - ${operand(expected)}) < 10 ** -${digits ? within(expression(digits, file)) : 2} / 2`,
        ),
      );
    default:
      return refuse(call, `\`${matcher}\` has no translation`);
  }
}

export function assertStatement(call: Call, assertion: Assertion, file: PythonFile): string {
  checkModifiers(call, assertion, ['not']);
  const needed = apiMember('GenericAssertions', assertion.matcher)?.parameters?.filter(each => !each.isOptional) ?? [];
  if (call.arguments.length < needed.length) refuse(call, 'it has no expected value');
  const [, message] = assertion.head.arguments;
  const { text } = claim(call, assertion, assertion.modifiers.includes('not'), file);
  return `assert ${text}${message ? `, ${expression(message, file).text}` : ''}`;
}
