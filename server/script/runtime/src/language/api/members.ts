// Looks up the members of Playwright's types, under any language's spelling.
import { API_TABLE } from './table';

/** A parameter, or a field of an options object. */
export interface Slot {
  name: string;
  isSupported: boolean;
  isOptional: boolean;
  isBoolean: boolean;
  /** The strings that it takes, if it takes only certain ones. */
  values: string[];
  fields: Slot[];
}

export interface Member {
  name: string;
  isSupported: boolean;
  isAsync: boolean;
  /** Absent for a property. */
  parameters: Slot[] | undefined;
  /** A type of the table, `string`, `number`, `boolean`, `Map`, `Record` or `Data`, with `[]` for a list. Empty for none. */
  result: string;
}

/** The same for `innerHTML`, `inner_html` and `InnerHTML`. */
export function plainName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

function parseSlot(text: string): Slot {
  const [, minus, name = '', optional, boolean, values, fields] =
    /^(-)?(\w*)(\?)?(!)?(?:=(.*)|\{(.*)\})?$/.exec(text) ?? [];
  return {
    name,
    isSupported: !minus,
    isOptional: Boolean(optional),
    isBoolean: Boolean(boolean),
    values: values?.split('|') ?? [],
    fields: fields?.split(' ').map(parseSlot) ?? [],
  };
}

const MEMBER = /^(-)?(async )?([\w$]+)(?:\((.*)\))? ?(.*)$/;

function parseMember(line: string): Member {
  const [, minus, async, name = '', list, result = ''] = MEMBER.exec(line) ?? [];
  const parameters = list === undefined ? undefined : list ? list.split(', ').map(parseSlot) : [];
  return { name, isSupported: !minus, isAsync: Boolean(async), parameters, result };
}

/** By type and plain name. A member stays a line of the table until it is first needed. */
let types: Map<string, Map<string, Member | string>> | undefined;

function table(): Map<string, Map<string, Member | string>> {
  if (types) return types;
  types = new Map();
  for (const group of API_TABLE.trimEnd().split('\n# ').slice(1)) {
    const [heading = '', ...lines] = group.split('\n');
    const names = lines.map(line => (/^-?(?:async )?([\w$]+)/.exec(line)?.[1] ?? '').toLowerCase());
    for (const type of heading.split(' ')) {
      const members = types.get(type) ?? new Map<string, Member | string>();
      types.set(type, members);
      lines.forEach((line, index) => members.set(names[index] ?? '', line));
    }
  }
  return types;
}

export function isApiType(type: string | undefined): boolean {
  return type !== undefined && table().has(type);
}

export function memberOf(type: string, name: string): Member | undefined {
  const members = table().get(type);
  const key = plainName(name);
  const found = members?.get(key);
  if (typeof found !== 'string') return found;
  const member = parseMember(found);
  members?.set(key, member);
  return member;
}

export function membersOf(type: string): Member[] {
  return [...(table().get(type)?.keys() ?? [])].flatMap(name => memberOf(type, name) ?? []);
}

/** Each member of that name, for a value whose type is not known. Those of `Locator` and `Page` come first. */
export function membersNamed(name: string): Member[] {
  const key = plainName(name);
  const owners = [...table()].filter(([type, members]) => members.has(key) && type !== 'TestType' && type !== 'Expect');
  return owners.flatMap(([type]) => memberOf(type, key) ?? []);
}

export function slotNamed(slots: Slot[] | undefined, name: string): Slot | undefined {
  const key = plainName(name);
  return slots?.find(slot => slot.name.toLowerCase() === key);
}

/** Whether it is one of the methods that the console also offers without `page.`. */
export function isFinder(name: string): boolean {
  return /^(locator|framelocator|getby(role|text|label|placeholder|alttext|title|testid|ref))$/.test(plainName(name));
}
