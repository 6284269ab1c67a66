// Puts the arguments of a call of Playwright's API into the order and shape that JavaScript takes.
import { slotNamed, type Member, type Slot } from '../api/members';
import { callbackType } from '../api/types';
import { tokenize } from '../syntax/tokens';
import { at, entryOf, Misunderstood, type Expression, type Field, type Node } from '../syntax/tree';
import { array, call, constant, field, object, refusal } from './build';
import { translateLambda } from './functions';
import type { Scope } from './scope';
import { translate } from './values';

/** Parameters that Python names otherwise. */
const RENAMED: Record<string, string> = {
  expression: 'pageFunction',
  f: 'listener',
  element: 'values',
  url_or_reg_exp: 'url',
  selector_or_locator: 'selector',
  selector: 'selectorOrLocator',
};

export function translateArguments(
  node: Node<'call'>,
  method: Member,
  type: string | undefined,
  scope: Scope,
): Expression[] {
  const slots = method.parameters ?? [];
  const args: (Expression | undefined)[] = [];
  const translateOne = (value: Expression) =>
    value.kind === 'lambda' && args[0]?.kind !== 'lambda'
      ? translateLambda(value, scope, callbackType(type, method.name, args[0]))
      : translate(value, scope);

  for (const value of node.args) args.push(translateOne(value));
  // Java and C# take the fields of a size one by one.
  if (method.name === 'setViewportSize' && args[0] && args[1]) {
    return [object(node, [field('width', args[0]), field('height', args[1])])];
  }
  for (const { key, value } of node.named ?? []) placeNamed({ key, value: translateOne(value) }, method, args, scope);
  return Array.from(args, (value, place) => {
    if (!value) return constant(node, undefined);
    return slots[place]?.name === 'pageFunction' ? asPageFunction(value, scope) : value;
  });
}

function placeNamed({ key, value }: Field, method: Member, args: (Expression | undefined)[], scope: Scope): void {
  const slots = method.parameters ?? [];
  const addField = (slot: Slot | undefined, added: Field) => {
    const place = slot ? slots.indexOf(slot) : Math.max(args.length, slots.length - 1);
    const given = args[place];
    const isPredicate = given && slotNamed(slot?.fields, 'predicate') && given.kind !== 'object';
    if (given && given.kind !== 'object' && !isPredicate) throw refusal('This argument', (key ?? value).start);
    const earlier = given?.kind === 'object' ? given.fields : given ? [field('predicate', given)] : [];
    args[place] = object(given ?? value, [...earlier, added]);
  };
  const withFields = slots.filter(slot => slot.fields.length > 0).reverse();
  if (key?.kind !== 'string') return addField(withFields[0], { key, value });

  const name = key.value;
  if (name === 'no_viewport') return addField(withFields[0], field('viewport', constant(value, null)));
  for (const slot of withFields) {
    const option = slotNamed(slot.fields, name)?.name;
    if (!option) continue;
    if (slot.name !== 'values') return addField(slot, field(option, value));
    // The choices of `select_option`, each of which may be a list.
    const choice = (each: Expression) => object(each, [field(option, each)]);
    args[slots.indexOf(slot)] =
      option === 'value' ? value : value.kind === 'array' ? array(value, value.items.map(choice)) : choice(value);
    return;
  }
  const parameter = slotNamed(slots, name) ?? slotNamed(slots, entryOf(RENAMED, name) ?? '');
  if (parameter) args[slots.indexOf(parameter)] = value;
  else if (scope.job.isTolerant) addField(withFields[0], { key, value });
  else throw new Misunderstood(`\`${name}\` is not an option of ${method.name}`, key.start);
}

/** Whether JavaScript text starts as a function does. */
export function startsAsFunction(node: Expression): boolean {
  const code = node.kind === 'template' ? node.parts[0] : node.kind === 'string' ? node.value : undefined;
  if (typeof code !== 'string' || !/=>|function/.test(code)) return false;
  const words = tokenize(code, 'JavaScript')
    .filter(token => token.kind !== 'comment')
    .map(token => token.text);
  if (words[0] === 'async') words.shift();
  if (words[0] !== '(') return words[0] === 'function' || words[1] === '=>';
  let open = 0;
  const close = words.findIndex(word => (open += word === '(' ? 1 : word === ')' ? -1 : 0) === 0);
  return words[close + 1] === '=>';
}

/** The other languages call a function that is given as a string. JavaScript would only evaluate it. */
function asPageFunction(node: Expression, scope: Scope): Expression {
  if (!startsAsFunction(node) && !(node.kind === 'name' && scope.find(node.name)?.isScript)) return node;
  const code = node.kind === 'string' ? node.value.trim().replace(/;$/, '') : undefined;
  if (code && !code.includes('\0') && scope.job.environment.parses(`(${code})`)) return at(node, { kind: 'raw', code });
  const parts = node.kind === 'template' ? node.parts : [node];
  return call(node, 'eval', at(node, { kind: 'template', parts: ['(', ...parts, ')'] }));
}
