// Writes a test as a file for @playwright/test.
import type { TestToExport } from '../generated';
import { FLUTTER_HOOK, FLUTTER_TYPES, flutterSupport } from '../flutter/script';
import type { Problems } from '../problems';
import { runsOn } from '../step/comment';
import { mendSteps } from '../step/mend';
import { Edits, mapLines } from '../syntax/edits';
import { FIXTURES } from '../syntax/scopes';
import { stripTypes } from '../syntax/strip';
import { commentLines, missingSecret, quote } from '../text';
import { Imports } from './imports';
import { chooseNames, rename } from './names';
import { satisfyStrictMode } from './strict';

/** The context options that `test.use` takes only inside `contextOptions`. */
const NESTED_OPTIONS = ['strictSelectors', 'recordHar', 'recordVideo'];

const isName = (text: string) => /^[A-Za-z_$][\w$]*$/.test(text);

function printValue(value: unknown): string {
  if (typeof value === 'string') return quote(value, "'");
  if (Array.isArray(value)) return `[${value.map(printValue).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = printFields(value);
  return fields.length ? `{ ${fields.join(', ')} }` : '{}';
}

function printFields(object: object): string[] {
  return Object.entries(object).map(([key, value]) => `${isName(key) ? key : quote(key, "'")}: ${printValue(value)}`);
}

function printUse(test: TestToExport): string[] {
  const { baseURL, ...use } = test.use;
  const baseUrl = test.baseUrl ?? baseURL;
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(use)) {
    if (NESTED_OPTIONS.includes(key)) options.contextOptions = { ...Object(options.contextOptions), [key]: value };
    else options[key] ??= value;
  }
  const fields = printFields(options);
  // A plain value would override the config's.
  if (baseUrl) fields.unshift(`baseURL: ({ baseURL }, use) => use(baseURL ?? ${printValue(baseUrl)})`);
  if (fields.length <= 1) return fields.map(field => `test.use({ ${field} });`);
  return [['test.use({', ...fields.map(field => `  ${field},`), '});'].join('\n')];
}

function printSecretCheck(name: string): string {
  const variable = isName(name) ? `process.env.${name}` : `process.env[${quote(name, "'")}]`;
  return `  if (!${variable}) throw new Error(${quote(missingSecret(name), "'")});`;
}

export function toScript(test: TestToExport, language: 'ts' | 'js', problems: Problems): string {
  const { steps, scopes } = mendSteps(test.steps, problems);
  const names = chooseNames(scopes);
  const imports = new Imports(names, language === 'ts');
  const apiTypes = new Set<string>();
  const blocks = steps.map(({ code, program, comment, index }) =>
    problems.attempt(index, () => {
      const edits = new Edits(code);
      for (const statement of program.body.filter(each => each.type === 'ImportDeclaration')) {
        imports.add(statement);
        edits.removeStatement(statement);
      }
      if (language === 'ts') satisfyStrictMode(program, test.secrets, edits, apiTypes);
      else stripTypes(program, edits);
      rename(program, names, edits);
      const comments = commentLines(comment, '//').map(line => `  ${line}`);
      return [...comments, mapLines(edits.apply().trim(), line => `  ${line}`)].filter(Boolean).join('\n');
    }),
  );
  if (test.flutter) {
    imports.addValue('expect');
    if (language === 'ts') for (const type of FLUTTER_TYPES) apiTypes.add(type);
  }
  imports.addTypes(apiTypes);

  const fixtures = [...names.keys()]
    .filter(each => !each.declaration && FIXTURES.includes(each.name))
    .map(each => each.name);
  const head = `test(${quote(test.name, "'")}, async (${fixtures.length ? `{ ${fixtures.join(', ')} }` : ''}) => {`;
  const gaps = steps.map((step, index) => (runsOn(steps[index - 1], step) ? '\n' : '\n\n'));
  const spaced = blocks.map((block, index) => (block ? `${gaps[index]}${block}` : ''));
  const body = [test.secrets.map(printSecretCheck).join('\n'), ...spaced].join('').replace(/^\n+/, '');
  const setUp = [...printUse(test), ...(test.flutter ? [FLUTTER_HOOK] : [])];
  const file = [imports.lines().join('\n'), ...setUp, `${head}\n${body}\n});\n`].join('\n\n');
  return test.flutter ? file + flutterSupport(test, language) : file;
}
