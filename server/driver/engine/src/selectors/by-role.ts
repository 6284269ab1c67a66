// Finds elements by ARIA role, state, name and description.
import { descriptionOf, nameOf } from '../aria/name';
import { screenByName } from '../aria/name-screen';
import { candidatesFor, roleOf } from '../aria/role';
import { isAriaDisabled, ROLES_WITH, STATE_READERS } from '../aria/states';
import { isHiddenFromAria } from '../aria/visibility';
import type { RoleStep, TextMatch } from '../steps';
import { conditionTest, parseAttributeSelector, type Condition } from './attribute-parser';
import type { ElementTest, Finder } from './by-text';
import { rejected } from './error';
import { normalizeWhiteSpace, requiredText } from './text-match';
import { selectAny } from './tree';

const ATTRIBUTES = 'checked description disabled expanded include-hidden level name pressed selected'.split(' ');

const quoteAll = (words: Iterable<string>) => [...words].map(word => `"${word}"`).join(', ');

function stateValue({ name, operator = '=', value }: Condition): boolean | number | 'mixed' {
  if (name === 'level') {
    const level = typeof value === 'string' ? Number(value) : NaN;
    if (operator !== '=' || Number.isNaN(level)) throw rejected('"level" attribute must be compared to a number');
    return level;
  }
  const mayBeMixed = name === 'checked' || name === 'pressed';
  if (typeof value !== 'boolean' && !(mayBeMixed && value === 'mixed')) {
    throw rejected(`"${name}" must be one of true, false${mayBeMixed ? ', "mixed"' : ''}`);
  }
  if (operator !== '=') throw rejected(`"${name}" does not support "${operator}" matcher`);
  return value;
}

function compile(role: string, conditions: Condition[]): Finder {
  if (!role) throw rejected('Role must not be empty');
  let includeHidden = false;
  let partOfName = '';
  // A repeated attribute replaces the earlier one.
  const stateTests = new Map<string, ElementTest>();
  const textTests = new Map<string, ElementTest>();

  for (const condition of conditions) {
    const { name, operator } = condition;
    if (!ATTRIBUTES.includes(name)) {
      throw rejected(`Unknown attribute "${name}", must be one of ${quoteAll(ATTRIBUTES)}.`);
    } else if (name === 'name' || name === 'description') {
      if (!operator) throw rejected(`"${name}" attribute must have a value`);
      if (typeof condition.value === 'boolean') {
        throw rejected(`"${name}" attribute must be a string or a regular expression`);
      }
      const value = typeof condition.value === 'string' ? normalizeWhiteSpace(condition.value) : condition.value;
      const test = conditionTest({ ...condition, value });
      const read = name === 'name' ? nameOf : descriptionOf;
      textTests.set(name, element => test(read(element, includeHidden)));
      if (name === 'name') partOfName = typeof value === 'string' ? value : requiredText(value);
    } else if (name === 'include-hidden') {
      includeHidden = stateValue(condition) === true;
    } else if (name === 'disabled') {
      const wanted = stateValue(condition);
      stateTests.set(name, element => isAriaDisabled(element) === wanted);
    } else {
      const state = name as keyof typeof STATE_READERS;
      if (!ROLES_WITH[state].has(role)) {
        throw rejected(`"${name}" attribute is only supported for roles: ${quoteAll(ROLES_WITH[state])}`);
      }
      const wanted = stateValue(condition);
      stateTests.set(name, element => STATE_READERS[state](element) === wanted);
    }
  }

  const candidates = candidatesFor(role);
  const tests: ElementTest[] = [
    element => roleOf(element) === role,
    ...stateTests.values(),
    element => includeHidden || !isHiddenFromAria(element),
    ...textTests.values(),
  ];
  return scope =>
    screenByName(selectAny(scope, candidates), partOfName).filter(element => tests.every(test => test(element)));
}

function textCondition(name: string, match: TextMatch): Condition {
  if ('regex' in match) return { name, operator: '=', value: match, caseSensitive: true };
  return { name, operator: match.exact ? '=' : '*=', value: match.text, caseSensitive: match.exact };
}

export function byRole(step: RoleStep): Finder {
  const conditions: Condition[] = [];
  for (const name of ATTRIBUTES) {
    const value = step[(name === 'include-hidden' ? 'includeHidden' : name) as Exclude<keyof RoleStep, 'kind'>];
    if (value == null) continue;
    if (typeof value === 'object') conditions.push(textCondition(name, value));
    else conditions.push({ name, value: typeof value === 'number' ? String(value) : value, caseSensitive: true });
  }
  return compile(step.role.trim().toLowerCase(), conditions);
}

/** `role=…`. In its `internal:` form, which `getByRole` prints, `"text"i` stands for a substring. */
export function byRoleSelector(source: string, internal: boolean): Finder {
  const { name, conditions } = parseAttributeSelector(source);
  for (const condition of conditions) {
    if (internal && condition.operator === '=' && !condition.caseSensitive) condition.operator = '*=';
  }
  return compile(name.toLowerCase(), conditions);
}
