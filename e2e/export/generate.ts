// Makes tests that need no browser: hostile text in every place that holds text, and plain values.
import { runInNewContext } from 'node:vm';
import type { StepText, TestToExport } from '../../server/script/rewriter/src/generated';
import { Random } from '../differential/random';
import { readCaseFile } from './cases';

const PIECES = [
  ...[
    '"',
    "'",
    '"""',
    "'''",
    '`',
    '```',
    '\\',
    '\\n',
    '\\u',
    '\\N{',
    '${a}',
    '{a}',
    '{{',
    '$&',
    '$1',
    '%s',
    '#',
    '//',
    '/*',
    '*/',
  ],
  ...['\n', '\r', '\r\n', '\t', '\f', '\0', '\u0085', '\u2028', '\u2029', '\u202e', '\ufeff', '\u00a0', ' '],
  ...['é', '😀', '名', '1. ', '- ', '---', ': ', '<!--', '});', 'throw 1', 'raise SystemExit', '# coding: rot13', 'a'],
];

const plainTest = (name: string, steps: StepText[]): TestToExport => ({
  name,
  baseUrl: null,
  secrets: [],
  use: {},
  flutter: false,
  steps,
});

/** JSON in ASCII, which crosses the environment unharmed. */
const toAscii = (value: unknown) =>
  JSON.stringify(value).replace(/[^ -~]/g, unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Each step compares its literals with the same text from the environment, and the last one counts the steps that ran. */
export function hostileTest(seed: number): { test: TestToExport; env: Record<string, string> } {
  const random = new Random(seed);
  const hostile = () => random.several(1, 8, () => random.pick(PIECES)).join('');
  const texts = random.several(12, 12, () => hostile() + (random.chance(10) ? '\ud800' : ''));
  const steps = texts.map((text, at) => {
    const literal = JSON.stringify(text);
    const inTemplate = literal
      .slice(1, -1)
      .replace(/[`$]/g, '\\$&')
      .replace(/(?<=^|[^\\])\\n/g, '\n');
    const code = [
      `const text = JSON.parse(process.env.TEXTS_${seed})[${at}]`,
      `expect(${literal}).toBe(text)`,
      `expect(\`${inTemplate}\${${at}}\${${literal}}\`).toBe(text + '${at}' + text)`,
      `expect(\`\${text}${inTemplate}\`).toBe(text + '' + text)`,
      `expect(Object.keys({ ${literal}: 1 })).toEqual([text])`,
      'count++',
    ];
    return { description: `x${hostile()}x`, code: code.join('\n') };
  });
  const first = { description: 'Start', code: 'let count = 0' };
  const last = { description: 'Count', code: `expect(count).toBe(${steps.length})` };
  return { test: plainTest(`x${hostile()}x`, [first, ...steps, last]), env: { [`TEXTS_${seed}`]: toAscii(texts) } };
}

const DATA = { list: [1, 2], copy: [1, 2], empty: [], zero: 0, whole: 1e3, yes: true, none: null, text: 'a b\u00a0c' };

/** Expects of each line of values.txt what Node makes of it. */
export function valuesTest(): TestToExport {
  const sources = readCaseFile('values.txt')
    .split('\n')
    .filter(line => line && !line.startsWith('//'));
  const steps = sources.map(source => {
    const value = JSON.stringify(runInNewContext(`(${source})`, { data: DATA }));
    return { description: 'Compare', code: `expect(${source}).toEqual(${value});` };
  });
  return plainTest('Values', [
    { description: 'Read', code: `const data = JSON.parse('${toAscii(DATA).replaceAll('\\', '\\\\')}');` },
    ...steps,
  ]);
}

/** Each of these steps fails in JavaScript, so it must fail in Python too. */
export function failingTests(): TestToExport[] {
  const lines = readCaseFile('failures.txt')
    .split('\n')
    .filter(line => line && !line.startsWith('//'));
  return lines.map(code => plainTest('Fails', [{ description: 'Fail', code }]));
}
