// Writes a test as a file for pytest-playwright.
import type { TestToExport } from '../generated';
import { FLUTTER_CLASSES, FLUTTER_MODULES, flutterSupport } from '../flutter/python';
import { type Problems, Refusal } from '../problems';
import { runsOn } from '../step/comment';
import { mendSteps } from '../step/mend';
import { commentLines, escapeText, lookUp, missingSecret } from '../text';
import { keywordOf, pythonMember } from './api';
import { indent, string, suite } from './code';
import { PythonFile, snakeCase } from './file';
import { HELPERS } from './helpers';
import { hoistFunctions, sequence } from './statements';

const FIXTURE_TYPES: Record<string, string> = {
  page: 'Page',
  context: 'BrowserContext',
  browser: 'Browser',
  playwright: 'Playwright',
  api: 'APIRequestContext',
  browser_name: 'str',
  new_context: 'Callable[..., BrowserContext]',
};
const TIMEOUTS: Record<string, string> = {
  actionTimeout: 'set_default_timeout',
  navigationTimeout: 'set_default_navigation_timeout',
};

function printValue(value: unknown): string {
  if (typeof value === 'string') return string(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(printValue).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value ?? 'None');
  return `{${Object.entries(value)
    .map(([key, each]) => `${string(key)}: ${printValue(each)}`)
    .join(', ')}}`;
}

/** The arguments of `new_context`, by their Python names. */
function contextOptions({ baseUrl, use }: TestToExport, problems: Problems): Map<string, unknown> {
  const options = new Map<string, unknown>();
  const { contextOptions: nested, ...direct } = use;
  for (const [name, value] of Object.entries({
    ...Object(nested),
    ...direct,
    ...(baseUrl === null ? {} : { baseURL: baseUrl }),
  })) {
    if (name === 'testIdAttribute' || lookUp(TIMEOUTS, name)) continue;
    const keyword = keywordOf(pythonMember('Browser', 'newContext'), name);
    if (!keyword)
      problems.add(
        new Refusal(`The option \`${name}\` cannot be put into Python: a context has no such option there.`),
      );
    else if (value !== null) options.set(keyword, value);
    else if (name === 'viewport') options.set('no_viewport', true);
    else if (/^(colorScheme|contrast|forcedColors|reducedMotion)$/.test(name)) options.set(keyword, 'null');
  }
  return options;
}

/** The base URL goes through a fixture, since a marker would override the one that pytest is given. */
const withoutBaseUrl = (options: Map<string, unknown>) => [...options].filter(([name]) => name !== 'base_url');

const printKeywords = (options: [string, unknown][]) => options.map(([name, value]) => `${name}=${printValue(value)}`);

function printCall(callee: string, values: string[]): string[] {
  return values.length > 1
    ? [`${callee}(`, ...indent(values.map(value => `${value},`)), ')']
    : [`${callee}(${values.join('')})`];
}

/** Fixtures for what pytest-playwright has no option for. */
function ownFixtures(test: TestToExport, options: Map<string, unknown>, file: PythonFile): string[][] {
  const fixtures: string[][] = [];
  if (options.has('base_url')) {
    // Not an override of `base_url`: pytest keeps what is made of that for the session, and so for other files.
    const head = 'def browser_context_args(browser_context_args: dict) -> dict';
    const merge = `return {"base_url": ${printValue(options.get('base_url'))}, **browser_context_args}`;
    fixtures.push([
      '@pytest.fixture',
      ...suite(head, ['# A base URL that pytest is given wins over this one.', merge]),
    ]);
  }
  const { testIdAttribute } = test.use;
  if (testIdAttribute) {
    file.classes.add('Playwright');
    file.abstractClasses.add('Iterator');
    const set = (name: unknown) => `playwright.selectors.set_test_id_attribute(${printValue(name)})`;
    const head = 'def use_test_id_attribute(playwright: Playwright) -> Iterator[None]';
    fixtures.push([
      '@pytest.fixture(autouse=True)',
      ...suite(head, [set(testIdAttribute), 'yield', set('data-testid')]),
    ]);
  }
  if (file.fixtures.has('api')) {
    file.classes.add('Playwright');
    file.abstractClasses.add('Iterator');
    const shared = withoutBaseUrl(options).filter(([name]) =>
      keywordOf(pythonMember('APIRequest', 'newContext'), name),
    );
    const lines = [
      ...printCall('client = playwright.request.new_context', [
        'base_url=browser_context_args.get("base_url")',
        ...printKeywords(shared),
      ]),
      'yield client',
      'client.dispose()',
    ];
    fixtures.push([
      '@pytest.fixture',
      ...suite('def api(playwright: Playwright, browser_context_args: dict) -> Iterator[APIRequestContext]', lines),
    ]);
  }
  return fixtures;
}

function printImports(file: PythonFile, needsPytest: boolean): string[] {
  const types = [...file.fixtures].flatMap(name => FIXTURE_TYPES[name]?.match(/\b[A-Z]\w+/g) ?? []);
  const classes = new Set([...types.filter(name => name !== 'Callable'), ...file.classes]);
  const abstract = [...(types.includes('Callable') ? ['Callable'] : []), ...file.abstractClasses];
  const from = (module: string, names: string[]) =>
    names.length ? [`from ${module} import ${names.sort().join(', ')}`] : [];
  const groups = [
    [...[...file.modules].sort().map(name => `import ${name}`), ...from('collections.abc', abstract)],
    [...(needsPytest ? ['import pytest'] : []), ...from('playwright.sync_api', [...classes])],
  ];
  return groups.filter(group => group.length).flatMap((group, at) => (at ? ['', ...group] : group));
}

/** Drops a blank line that is one of several, or that follows a comment or the head of a block. */
function isWorthKeeping(line: string, at: number, all: string[]): boolean {
  if (line) return true;
  if (!all[at + 1]) return false;
  let previous = at;
  while (all[previous] === '') previous--;
  return !/^\s*#|:$/.test(all[previous] ?? '');
}

export function toPython(test: TestToExport, problems: Problems): string {
  const { steps, scopes } = mendSteps(test.steps, problems);
  const options = contextOptions(test, problems);
  const file = new PythonFile(scopes, problems, [...options.keys()]);
  const opening = [
    ...test.secrets.flatMap(name =>
      suite(`if not ${file.module('os')}.environ.get(${string(name)})`, [
        `pytest.fail(${string(missingSecret(name))})`,
      ]),
    ),
    ...Object.entries(TIMEOUTS).flatMap(([name, method]) =>
      name in test.use ? `${file.fixture('context')}.${method}(${printValue(test.use[name])})` : [],
    ),
  ];
  // One list, since a wait may start in one step and end in another.
  const pending: string[] = [];
  const statements = steps.flatMap((step, index) => {
    const own = hoistFunctions(step.program.body);
    if (!runsOn(steps[index - 1], step)) pending.push('', ...commentLines(step.comment, '#'));
    if (own[0]) file.headings.set(own[0], pending.splice(0));
    return own;
  });
  const body = [`"""${escapeText(test.name, '"')}"""`, ...opening, ...sequence(statements, file), ...pending].filter(
    isWorthKeeping,
  );

  const fixtures = ownFixtures(test, options, file);
  const parameters = Object.entries(FIXTURE_TYPES).flatMap(([name, type]) =>
    file.fixtures.has(name) ? `${name}: ${type}` : [],
  );
  const name = snakeCase(test.name).slice(0, 80) || 'steps';
  const keywords = printKeywords(withoutBaseUrl(options));
  const marker = keywords.length ? printCall('@pytest.mark.browser_context_args', keywords) : [];
  const flutter = test.flutter ? [flutterSupport(test)] : [];
  if (test.flutter) {
    for (const module of FLUTTER_MODULES) file.module(module);
    for (const each of FLUTTER_CLASSES) file.classes.add(each);
  }
  const needsPytest = fixtures.length + marker.length + test.secrets.length + flutter.length > 0;
  const sections = [
    printImports(file, needsPytest),
    ...[...file.helpers].map(helper => [HELPERS[helper].source.trim()]),
    ...fixtures,
    [...marker, ...suite(`def test_${name}(${parameters.join(', ')}) -> None`, body)],
    flutter,
  ];
  return `${sections
    .filter(lines => lines.length)
    .map(lines => lines.join('\n'))
    .join('\n\n\n')}\n`;
}
