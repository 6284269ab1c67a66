// The checks of a request that the providers have in common.
import { type Json, Rejection } from './wire';

export function demand(condition: unknown, message: string, param?: string): asserts condition {
  if (!condition) throw new Rejection(400, message, param);
}

export const isObject = (value: Json) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** `names` are the fields that it may have, with `!` after those that it must. */
export function checkFields(value: Json, where: string, names: string): void {
  demand(isObject(value), `${where}: expected an object`);
  const known = names.trim().split(/\s+/);
  for (const name of Object.keys(value))
    demand(known.includes(name) || known.includes(`${name}!`), `${where}: unknown field "${name}"`, name);
  for (const name of known.filter(each => each.endsWith('!')).map(each => each.slice(0, -1)))
    demand(value[name] !== undefined && value[name] !== null, `${where}.${name}: field required`, name);
}

export function filledList(value: Json, where: string): Json[] {
  demand(Array.isArray(value) && value.length > 0, `${where}: expected a list of at least one item`);
  return value;
}

export function checkCount(value: Json, where: string, most: number): void {
  demand(
    value === undefined || (Number.isInteger(value) && value >= 1 && value <= most),
    `${where}: expected a whole number from 1 to ${most}`,
  );
}

export function checkToolNames(names: Json[], pattern: RegExp): string[] {
  for (const name of names)
    demand(typeof name === 'string' && pattern.test(name), `tool name ${name} does not match ${pattern}`);
  demand(new Set(names).size === names.length, 'tool names must be unique');
  return names;
}

const SCHEMA_TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

function checkSchema(schema: Json, where: string): void {
  demand(isObject(schema), `${where}: a schema must be an object`);
  for (const type of [schema.type ?? []].flat())
    demand(SCHEMA_TYPES.includes(type), `${where}.type: ${type} is not a type`);
  demand(schema.type !== 'array' || schema.items, `${where}: array schema missing items`);
  demand(
    Array.isArray(schema.required ?? []) && Array.isArray(schema.enum ?? []),
    `${where}: required and enum are lists`,
  );
  demand(isObject(schema.properties ?? {}), `${where}.properties: expected an object`);
  for (const [name, inner] of Object.entries(schema.properties ?? {}))
    checkSchema(inner, `${where}.properties.${name}`);
  for (const inner of [schema.items ?? [], schema.anyOf ?? [], schema.oneOf ?? []].flat()) checkSchema(inner, where);
}

/** A tool's input as JSON Schema. */
export function checkInputSchema(schema: Json, where: string): void {
  checkSchema(schema, where);
  demand(schema.type === 'object', `${where}.type: expected "object"`);
  demand(
    !schema.oneOf && !schema.anyOf && !schema.allOf,
    `${where}: oneOf, anyOf and allOf are not supported at the top level`,
  );
}

const IMAGE_MARKS: Record<string, string> = {
  'image/png': '89504e47',
  'image/jpeg': 'ffd8ff',
  'image/gif': '47494638',
  'image/webp': '52494646',
};

export function checkImage(type: Json, data: Json, where: string): void {
  const mark = IMAGE_MARKS[type];
  demand(mark, `${where}: ${type} is not a supported type of image`);
  demand(typeof data === 'string' && /^[A-Za-z\d+/]+={0,2}$/.test(data), `${where}: invalid base64 data`);
  demand(
    Buffer.from(data.slice(0, 8), 'base64').toString('hex').startsWith(mark),
    `${where}: the image is not ${type}`,
  );
}

/** Each call must get one result, and nothing else may. */
export function checkPairing(calls: string[], results: string[], where: string): void {
  const unanswered = calls.filter(id => !results.includes(id));
  demand(unanswered.length === 0, `${where}: tool calls have no result immediately after: ${unanswered.join(', ')}`);
  demand(results.length === calls.length, `${where}: a tool result answers no call of the previous message`);
}
