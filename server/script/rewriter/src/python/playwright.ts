// Translates the calls and properties of Playwright's objects.
import { parseExpression } from '@babel/parser';
import type * as t from '@babel/types';
import { Edits } from '../syntax/edits';
import { globalPath, runsInPage, valueOf } from '../syntax/scopes';
import { stripTypes } from '../syntax/strip';
import {
  type Call,
  constantText,
  endOf,
  isFunction,
  keyOf,
  type Member,
  methodOf,
  pathOf,
  startOf,
  stepOf,
  uncast,
} from '../syntax/tree';
import { apiMember, isNumeric, typeOf } from '../syntax/types';
import { lookUp } from '../text';
import { keywordOf, pythonMember, type PythonMember } from './api';
import { atom, type Code, Level, refuse, string, within } from './code';
import { expression } from './expressions';
import type { PythonFile } from './file';

/** Members of the same name that do something else. */
const DIFFERENT: Record<string, string> = {
  'Request.failure': 'Python gives a string there, and not an object',
  'Browser.close': 'pytest shares one browser among its tests',
};
const LISTENER_METHODS: Record<string, string> = {
  on: 'on',
  addListener: 'on',
  once: 'once',
  off: 'remove_listener',
  removeListener: 'remove_listener',
};
const SETS_TIME = /^(install|pauseAt|setFixedTime|setSystemTime)$/;

/** Python counts the clock's time in seconds, and reads a string as JavaScript's `Date` does. */
function time(node: t.Node, file: PythonFile): string {
  const value =
    node.type === 'NewExpression' && globalPath(node.callee) === 'Date' && node.arguments.length === 1
      ? (node.arguments[0] as t.Node)
      : node;
  if (isNumeric(typeOf(value))) return `${within(expression(value, file), Level.product)} / 1000`;
  return typeOf(value) === 'string'
    ? expression(value, file).text
    : refuse(node, 'give the time as a string or a number');
}

export function optionFields(options: t.Node): { name: string; value: t.Node; node: t.Node }[] {
  const object = uncast(options);
  if (object.type !== 'ObjectExpression')
    refuse(options, 'Python takes options one by one, so write them out in the call');
  return object.properties.map(node => {
    const name = keyOf(node);
    return node.type === 'ObjectProperty' && name
      ? { name, value: node.value, node }
      : refuse(node, 'Python takes options one by one, so write them out in the call');
  });
}

export function keywords(options: t.Node, member: PythonMember, file: PythonFile): string[] {
  return optionFields(options).flatMap(({ name, value, node }) => {
    if (pathOf(value) === 'undefined') return [];
    const keyword = keywordOf(member, name) ?? refuse(node, `\`${member.name}\` has no such option there`);
    if (value.type === 'NullLiteral') refuse(node, 'Python takes None for an option that was not given');
    return `${keyword}=${keyword === 'time' ? time(value, file) : expression(value, file).text}`;
  });
}

function pageFunction(node: t.Node): string {
  const edits = new Edits(stepOf(node).code);
  stripTypes(node, edits);
  return edits.apply(startOf(node), endOf(node));
}

function isFunctionText(text: string): boolean {
  try {
    return isFunction(parseExpression(text));
  } catch {
    return false;
  }
}

/** The code that `evaluate` and its kin send to the page. */
function pageCode(node: t.Node, file: PythonFile): string {
  if (runsInPage(node)) return string(pageFunction(node));
  if (isFunctionText(constantText(valueOf(node)) ?? ''))
    refuse(node, 'Python would call the function in this string, and JavaScript does not');
  return typeOf(node) === 'string' ? expression(node, file).text : refuse(node, 'write the function in the call');
}

function initScript(call: Call, member: PythonMember, file: PythonFile): string[] {
  const [script = call, argument] = call.arguments;
  if (script.type === 'ObjectExpression')
    return optionFields(script).map(
      ({ name, value }) => `${keywordOf(member, name) ?? 'script'}=${expression(value, file).text}`,
    );
  if (!runsInPage(script))
    return [
      typeOf(script) === 'string' ? expression(script, file).text : refuse(script, 'write the function in the call'),
    ];
  const start = `(${pageFunction(script)})(`;
  return [
    argument
      ? `${string(start)} + ${file.module('json')}.dumps(${expression(argument, file).text}) + ")"`
      : string(`${start})`),
  ];
}

function chosenOptions(node: t.Node, file: PythonFile): string {
  const isEmpty = node.type === 'ArrayExpression' && node.elements.length === 0;
  if (isEmpty || /^(string(\[\])?|null)$/.test(typeOf(node) ?? '')) return expression(node, file).text;
  const items = node.type === 'ArrayExpression' ? node.elements : [node];
  const fields = items.flatMap(item =>
    item?.type === 'ObjectExpression' ? optionFields(item) : refuse(node, 'write the options out in the call'),
  );
  const name = fields[0]?.name;
  if (fields.length !== items.length || fields.some(each => each.name !== name))
    refuse(node, 'Python chooses by one of label and index at a time');
  if (name !== 'label' && name !== 'index')
    refuse(node, "Python's `value` matches labels too; if that will do, give a plain string");
  const values = fields.map(each => expression(each.value, file).text).join(', ');
  return `${name}=${node.type === 'ArrayExpression' ? `[${values}]` : values}`;
}

/** The arguments of a call to a member that both languages have. */
export function apiArguments(call: Call, owner: string, member: PythonMember, file: PythonFile): string {
  const method = methodOf(call) ?? '';
  if (method === 'addInitScript') return initScript(call, member, file).join(', ');
  const parameters = apiMember(owner, method)?.parameters ?? [];
  const texts = call.arguments.flatMap((value, index) => {
    const parameter = parameters[index]?.name ?? refuse(value, `\`${method}\` takes no such argument`);
    const isObject = uncast(value).type === 'ObjectExpression';
    const holdsOptions =
      /^(optionsOrPredicate|frameSelector)$/.test(parameter) || (method === 'toHaveAttribute' && index === 1);
    if (parameter === 'options' || (isObject && holdsOptions)) return keywords(value, member, file);
    if (parameter === 'pageFunction') return pageCode(value, file);
    if (method === 'selectOption' && parameter === 'values') return chosenOptions(value, file);
    if (SETS_TIME.test(method)) return time(value, file);
    const { text } = expression(value, file);
    if (index < member.positional.length) return text;
    return `${keywordOf(member, parameter) ?? refuse(value, `\`${member.name}\` takes no such argument there`)}=${text}`;
  });
  if (texts.filter(text => !/^\w+=(?!=)/.test(text)).length < member.required)
    refuse(call, `\`${member.name}\` needs \`${member.positional.slice(0, member.required).join('` and `')}\` there`);
  return texts.join(', ');
}

function counterpart(node: t.Node, owner: string, name: string): PythonMember {
  const difference = lookUp(DIFFERENT, `${owner}.${name}`);
  if (difference) refuse(node, difference);
  if (!apiMember(owner, name)) refuse(node, `Playwright's ${owner} has no \`${name}\``);
  return pythonMember(owner, name) ?? refuse(node, `Playwright for Python has no \`${name}\``);
}

export function apiProperty(node: Member, owner: string, file: PythonFile): Code {
  const name = keyOf(node) ?? refuse(node);
  if (apiMember(owner, name)?.parameters) refuse(node, 'a method must be called');
  return atom(`${within(expression(node.object, file))}.${counterpart(node, owner, name).name}`);
}

/** As in Playwright Test, a new context gets the test's options. */
function newContext(call: Call, file: PythonFile): Code {
  const [options] = call.arguments;
  const member = pythonMember('Browser', 'newContext') as PythonMember;
  const given = options ? keywords(options, member, file) : [];
  const repeated = given.find(each => file.contextKeywords.includes(each.replace(/=[^]*/, '')));
  if (repeated) refuse(call, `pytest-playwright cannot override the test's own \`${repeated.replace(/=[^]*/, '')}\``);
  return atom(
    `${file.fixture('new_context')}(${given.join(', ')})${methodOf(call) === 'newPage' ? '.new_page()' : ''}`,
  );
}

export function apiCall(call: Call, receiver: t.Node, owner: string, file: PythonFile): Code {
  const method = methodOf(call) ?? refuse(call);
  if (owner === 'Browser' && /^new(Context|Page)$/.test(method)) return newContext(call, file);
  const target = within(expression(receiver, file));
  const listening = apiMember(owner, method) && lookUp(LISTENER_METHODS, method);
  if (listening)
    return atom(`${target}.${listening}(${call.arguments.map(each => expression(each, file).text).join(', ')})`);
  if (/^waitFor(Request|Response|Navigation)$/.test(method))
    refuse(
      call,
      'Python waits for this around an action, so keep the promise in a variable of its own and await it later',
    );
  const member = counterpart(call, owner, method);
  if (member.isProperty) return atom(`${target}.${member.name}`);
  const text = `${target}.${member.name}(${apiArguments(call, owner, member, file)})`;
  return atom(owner === 'Download' && method === 'path' ? `str(${text})` : text);
}
