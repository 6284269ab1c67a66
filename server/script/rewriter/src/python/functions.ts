// Translates functions, as a `lambda` where one will do and otherwise as a `def`.
import type * as t from '@babel/types';
import { type Binding, bindingOf, statementOf } from '../syntax/scopes';
import {
  ancestorsOf,
  bare,
  constantText,
  isCall,
  isLoop,
  methodOf,
  namesIn,
  parentOf,
  returnsIn,
  walk,
} from '../syntax/tree';
import { assertionOf } from '../syntax/types';
import { isAboutValue } from './assertions';
import { atom, type Code, Level, refuse, suite } from './code';
import { expression } from './expressions';
import { type PythonFile, snakeCase } from './file';
import { block, effect } from './statements';

const parameterBindings = (node: t.Function) => node.params.flatMap(namesIn).flatMap(name => bindingOf(name) ?? []);

function parameters(node: t.Function, file: PythonFile): string {
  const texts = node.params.map(parameter => {
    if (parameter.type === 'Identifier') return expression(parameter, file).text;
    // Python works a default out once, and JavaScript at each call.
    if (
      parameter.type !== 'AssignmentPattern' ||
      parameter.left.type !== 'Identifier' ||
      !/^(String|Numeric|Boolean|Null)Literal$/.test(parameter.right.type)
    )
      refuse(parameter, 'only plain parameters are translated');
    return `${expression(parameter.left, file).text}=${expression(parameter.right, file).text}`;
  });
  if (texts.some((text, at) => !text.includes('=') && texts[at - 1]?.includes('=')))
    refuse(node, 'a parameter with a default must come last');
  return texts.join(', ');
}

function isDeclaredOutside({ declaration }: Binding, node: t.Function): boolean {
  return !declaration || !ancestorsOf(declaration).includes(node);
}

/** Each turn of a JavaScript loop has variables of its own, but a Python function sees those of the last turn. */
function checkCaptures(node: t.Function): void {
  if (node.generator) refuse(node, 'a generator has no translation');
  const isGoneWithItsTurn = /^(once|waitFor\w+)$/.test(methodOf(parentOf(node)) ?? '');
  walk(node.body, name => {
    const binding = bindingOf(name);
    const home = binding?.declaration && statementOf(binding.declaration);
    if (!binding || !home || isGoneWithItsTurn || !isDeclaredOutside(binding, node)) return;
    if (ancestorsOf(home).some(isLoop)) refuse(name, "a Python function would see the value from the loop's last turn");
  });
}

function outerWrites(node: t.Function, file: PythonFile): string[] {
  const written = new Set<string>();
  walk(node.body, name => {
    const binding = bindingOf(name);
    if (binding?.writes.some(each => each === name) && isDeclaredOutside(binding, node))
      written.add(expression(name, file).text);
  });
  return written.size ? [`nonlocal ${[...written].join(', ')}`] : [];
}

function isStatementOnly(node: t.Node): boolean {
  const value = bare(node);
  const assertion = assertionOf(value);
  return /^(Assignment|Update)Expression$/.test(value.type) || Boolean(assertion && isAboutValue(assertion));
}

export function definition(name: string, node: t.Function, file: PythonFile): string[] {
  checkCaptures(node);
  return file.inScope(parameterBindings(node), () => {
    const { body } = node;
    const head = `def ${name}(${parameters(node, file)})`;
    if (body.type === 'BlockStatement') return suite(head, [...outerWrites(node, file), ...block(body.body, file)]);
    if (isStatementOnly(body) && !isListener(node)) refuse(body, 'Python gives this no value; put it in braces');
    const lines: string[] = [];
    const last = file.withDefinitions(lines, () =>
      isStatementOnly(body) ? effect(body, file) : [`return ${expression(body, file).text}`],
    );
    return suite(head, [...outerWrites(node, file), ...lines, ...last]);
  });
}

/** Whether nothing reads its result. */
function isListener(node: t.Function): boolean {
  return /^(on|once|addListener|route|addLocatorHandler)$/.test(methodOf(parentOf(node)) ?? '');
}

/** The expression that is all of a function's work, if there is one. */
function onlyExpression(node: t.Function): t.Node | undefined {
  if (node.body.type !== 'BlockStatement') return node.body;
  const [only, other] = node.body.body;
  if (other) return undefined;
  if (only?.type === 'ExpressionStatement' && isListener(node) && isCall(bare(only.expression))) return only.expression;
  return returnsIn(node)[0] === only && only?.type === 'ReturnStatement' ? (only.argument ?? undefined) : undefined;
}

export function functionValue(node: t.Function, file: PythonFile): Code {
  const value = onlyExpression(node);
  if (value && !isStatementOnly(value)) {
    checkCaptures(node);
    return file.inScope(parameterBindings(node), () => {
      const head = `lambda ${parameters(node, file)}`.trim();
      return {
        text: `${head}: ${file.withDefinitions(undefined, () => expression(value, file).text)}`,
        level: Level.choice,
      };
    });
  }
  const { definitions } = file;
  if (!definitions) refuse(node, 'there is no room for a `def` here; give the function a name first');
  const call = parentOf(node);
  const method = methodOf(call) ?? 'call';
  const event = isCall(call) && /^(on|once)$/.test(method) ? constantText(call.arguments[0]) : undefined;
  const name = file.newName(`handle_${snakeCase(event ?? method)}`);
  definitions.push('', ...definition(name, node, file), '');
  return atom(name);
}
