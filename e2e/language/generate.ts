// Makes the inputs of the property tests: damaged text, and one locator as each language writes it.
import type { Language } from '../../server/script/runtime/src/language/syntax/tree';
import type { Random } from '../differential/random';

export const NESTINGS = [
  ...[
    '(',
    '[',
    '{',
    '!',
    '-',
    '.a',
    '()',
    '[0]',
    '1+',
    'a=',
    'a=>',
    'a->',
    'a?a:',
    'not ',
    'await ',
    '(int)',
    'A<',
    '/',
    '/[',
  ],
  ...[
    'lambda:',
    'if a:',
    'if(a)',
    'new(){A=',
    '()=>{',
    '`${',
    'f"{',
    '$"{',
    '‘',
    '"',
    '@a ',
    '[A]',
    'a!',
    ' ',
    '> ',
    '\n',
  ],
];
const PIECES = [
  ...NESTINGS,
  ...')]}\'"`\\,;:.#=*’\r\t\0\ud83d',
  '```',
  '"""',
  '//',
  '/*',
  'constructor',
  '__proto__',
  'new ',
];

export function mutate(random: Random, start: string, samples: string[]): string {
  let text = start;
  for (let round = random.below(start ? 4 : 30); round >= 0; round--) {
    const from = random.below(text.length + 1);
    const [before, after] = [text.slice(0, from), text.slice(from)];
    text = random.oneOf(
      () => before + random.pick(PIECES) + after,
      () => before + after.slice(1 + random.below(8)),
      () => before + after.replace(/\w+/, random.pick(random.pick(samples).match(/\w+/g) ?? ['a'])),
      () => before + random.pick(samples).slice(random.below(80), random.below(160)) + after,
      () => (start && random.chance(30) ? before : text),
    );
  }
  return text;
}

const TEXTS = [
  'Save',
  "it's",
  'say "hi"',
  'a\\b',
  'two\nlines',
  '“é😀”',
  '{a} ${b} `c`',
  '# a // b',
  'page.get_by_text(',
  '\u00a0',
];
const PATTERNS = ['^a\\d+$', 'a/b', '[/"\']', '(a|b)\\.'];
const capitalise = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** The same seed gives the same locator in each language. */
export function randomLocator(random: Random, language: Language, depth = 0): string {
  const inLanguage = (js: string, python: string, java: string, csharp: string) =>
    ({ JavaScript: js, Python: python, Java: java, 'C#': csharp })[language];
  const spell = (name: string) => {
    const snake = name.replace(/[A-Z]/g, '_$&').toLowerCase();
    return inLanguage(name, /^(and|or)$/.test(name) ? `${name}_` : snake, name, capitalise(name));
  };
  const string = () => JSON.stringify(random.pick(TEXTS));
  const boolean = () => {
    const word = random.word('true false');
    return language === 'Python' ? capitalise(word) : word;
  };
  const pattern = () => {
    const [source, ignoresCase] = [JSON.stringify(random.pick(PATTERNS)), random.chance(50)];
    const flag = inLanguage("'i'", 're.IGNORECASE', 'Pattern.CASE_INSENSITIVE', 'RegexOptions.IgnoreCase');
    return `${inLanguage('new RegExp', 're.compile', 'Pattern.compile', 'new Regex')}(${source}${ignoresCase ? `, ${flag}` : ''})`;
  };
  const textOption = (name: string): [string, string] =>
    random.chance(60) ? [name, string()] : [language === 'C#' ? `${name}Regex` : name, pattern()];
  const call = (method: string, args: string[], ...options: [string, string][]) => {
    const list = (print: (name: string, value: string) => string, separator = ', ') =>
      options.map(([name, value]) => print(name, value)).join(separator);
    const printed = inLanguage(
      `{ ${list((name, value) => `${name}: ${value}`)} }`,
      list((name, value) => `${spell(name)}=${value}`),
      `new Locator.${capitalise(method)}Options()${list((name, value) => `.set${capitalise(name)}(${value})`, '')}`,
      `new() { ${list((name, value) => `${spell(name)} = ${value}`)} }`,
    );
    return `.${spell(method)}(${[...args, ...(options.length > 0 ? [printed] : [])].join(', ')})`;
  };
  const property = (name: string) => `.${spell(name)}${inLanguage('()', '', '()', '')}`;
  const role = () => {
    const name = random.word('button listitem heading');
    return inLanguage(`'${name}'`, `"${name}"`, `AriaRole.${name.toUpperCase()}`, `AriaRole.${capitalise(name)}`);
  };
  const finder = () =>
    random.oneOf(
      () => call('locator', [string()]),
      () => call('getByRole', [role()]),
      () => call('getByRole', [role()], textOption('name'), ['includeHidden', boolean()], ['level', '2']),
      () => call(random.word('getByText getByLabel getByAltText getByTestId'), [random.oneOf(string, pattern)]),
      () => call(random.word('getByPlaceholder getByTitle'), [string()], ['exact', boolean()]),
    );
  const inner = () => (depth < 2 ? randomLocator(random, language, depth + 1) : spell('page') + finder());
  const link = () =>
    random.oneOf(
      finder,
      () => property(random.word('first last')),
      () => property('contentFrame') + finder(),
      () => call('nth', [random.word('2 -2')]),
      () => call('filter', [], textOption(random.word('hasText hasNotText'))),
      () => call('filter', [], [random.word('has hasNot'), inner()]),
      () => call(random.word('and or locator'), [inner()]),
    );
  return spell('page') + finder() + random.several(0, 3, link).join('');
}
