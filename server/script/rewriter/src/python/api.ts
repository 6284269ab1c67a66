// Looks up the members of Playwright's Python classes by their JavaScript names.
import { plainName } from '../../../runtime/src/language/api/members';
import { lookUp } from '../text';
import { PYTHON_TABLE } from './api-table';

export interface PythonMember {
  name: string;
  isProperty: boolean;
  positional: string[];
  /** All of its parameters. */
  keywords: string[];
  required: number;
}

const RENAMED: Record<string, string> = {
  $: 'query_selector',
  $$: 'query_selector_all',
  $eval: 'eval_on_selector',
  $$eval: 'eval_on_selector_all',
};

/** A member stays a line of the table until it is first needed. */
let members: Map<string, PythonMember | string> | undefined;

function readTable(): Map<string, string> {
  const found = new Map<string, string>();
  for (const group of PYTHON_TABLE.trimEnd().split('\n# ').slice(1)) {
    const [owner, ...lines] = group.split('\n');
    for (const line of lines) found.set(`${owner}.${plainName(line.replace(/\(.*/, ''))}`, line);
  }
  return found;
}

function parseMember(line: string): PythonMember {
  const [name = '', positional, keywords = ''] = line.split(/[(;)]/);
  const names = (list = ''): string[] => list.match(/\w+/g) ?? [];
  return {
    name,
    isProperty: positional === undefined,
    positional: names(positional),
    keywords: [...names(positional), ...names(keywords)],
    required: line.split('!').length - 1,
  };
}

export function pythonMember(owner: string, name: string): PythonMember | undefined {
  members ??= readTable();
  const key = `${owner}.${plainName(lookUp(RENAMED, name) ?? name)}`;
  const found = members.get(key);
  if (!found) return owner === 'ElementHandle' ? pythonMember('JSHandle', name) : undefined;
  if (typeof found !== 'string') return found;
  const member = parseMember(found);
  members.set(key, member);
  return member;
}

export const keywordOf = (member: PythonMember | undefined, option: string) =>
  member?.keywords.find(each => plainName(each) === plainName(option));
