// Finds elements by ARIA role, state, name and description.
import { descriptionOf, nameOf } from '../aria/name';
import { screenByName } from '../aria/name-screen';
import { candidatesFor, roleOf } from '../aria/role';
import { ROLES_WITH, STATE_READERS, type StateName } from '../aria/states';
import { isHiddenFromAria } from '../aria/visibility';
import type { Step, TextMatch } from '../generated';
import { conditionTest, parseAttributeSelector, type Condition } from './attribute-parser';
import { withRange, type ElementTest, type Finder } from './by-text';
import { rejected } from './error';
import { normalizeWhiteSpace, requiredText, type TextTest } from './text-match';
import { selectAny } from './tree';

export type RoleStep = Extract<Step, { kind: 'role' }>;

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

/** What is asked of the elements with one role. Saying a thing again replaces what was said before. */
class RoleQuery {
  includeHidden = false;
  private states: Map<string, ElementTest> | undefined;
  private nameTest: TextTest | undefined;
  private descriptionTest: TextTest | undefined;
  /** A text that every matching name contains. */
  private partOfName = '';

  constructor(private readonly role: string) {
    if (!role) throw rejected('Role must not be empty');
  }

  requireText(condition: Condition): void {
    const { name, operator, value: given, caseSensitive } = condition;
    if (!operator) throw rejected(`"${name}" attribute must have a value`);
    if (typeof given === 'boolean') throw rejected(`"${name}" attribute must be a string or a regular expression`);
    const value = typeof given === 'string' ? normalizeWhiteSpace(given) : given;
    const test = conditionTest({ name, operator, value, caseSensitive });
    if (name === 'description') this.descriptionTest = test;
    else {
      this.nameTest = test;
      this.partOfName = typeof value === 'string' ? value : requiredText(value);
    }
  }

  requireState(condition: Condition): void {
    const state = condition.name as StateName;
    if (state !== 'disabled' && !ROLES_WITH[state].has(this.role)) {
      throw rejected(`"${state}" attribute is only supported for roles: ${quoteAll(ROLES_WITH[state])}`);
    }
    const wanted = stateValue(condition);
    (this.states ??= new Map()).set(state, (element: Element) => STATE_READERS[state](element) === wanted);
  }

  finder(): Finder {
    const { role, includeHidden, nameTest, descriptionTest, partOfName } = this;
    const candidates = candidatesFor(role);
    if (!candidates) return () => [];
    const stateTests = this.states && [...this.states.values()];
    const passes = (element: Element) =>
      roleOf(element) === role &&
      (!stateTests || stateTests.every(test => test(element))) &&
      (includeHidden || !isHiddenFromAria(element)) &&
      (!descriptionTest || descriptionTest(descriptionOf(element, includeHidden))) &&
      (!nameTest || nameTest(nameOf(element, includeHidden)));
    return withRange('descendants', scope => screenByName(selectAny(scope, candidates), partOfName).filter(passes));
  }
}

function textCondition(name: string, match: TextMatch): Condition {
  if ('regex' in match) return { name, operator: '=', value: match, caseSensitive: true };
  return { name, operator: match.exact ? '=' : '*=', value: match.text, caseSensitive: match.exact };
}

function stateCondition(name: string, value: boolean | number): Condition {
  return { name, value: typeof value === 'number' ? String(value) : value, caseSensitive: true };
}

export function byRole(step: RoleStep): Finder {
  const query = new RoleQuery(step.role.trim().toLowerCase());
  query.includeHidden = step.includeHidden === true;
  if (step.checked != null) query.requireState(stateCondition('checked', step.checked));
  if (step.description) query.requireText(textCondition('description', step.description));
  if (step.disabled != null) query.requireState(stateCondition('disabled', step.disabled));
  if (step.expanded != null) query.requireState(stateCondition('expanded', step.expanded));
  if (step.level != null) query.requireState(stateCondition('level', step.level));
  if (step.name) query.requireText(textCondition('name', step.name));
  if (step.pressed != null) query.requireState(stateCondition('pressed', step.pressed));
  if (step.selected != null) query.requireState(stateCondition('selected', step.selected));
  return query.finder();
}

/** `role=…`. In its `internal:` form, which `getByRole` prints, `"text"i` stands for a substring. */
export function byRoleSelector(source: string, internal: boolean): Finder {
  const { name: role, conditions } = parseAttributeSelector(source);
  const query = new RoleQuery(role.toLowerCase());
  for (const condition of conditions) {
    const { name } = condition;
    if (!ATTRIBUTES.includes(name))
      throw rejected(`Unknown attribute "${name}", must be one of ${quoteAll(ATTRIBUTES)}.`);
    if (internal && condition.operator === '=' && !condition.caseSensitive) condition.operator = '*=';
    if (name === 'name' || name === 'description') query.requireText(condition);
    else if (name === 'include-hidden') query.includeHidden = stateValue(condition) === true;
    else query.requireState(condition);
  }
  return query.finder();
}
