// The conformance command: its options, its report and its exit status.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runMain } from '../support/main';
import { startProduct } from '../support/product';
import { type Case, loadCases, saveOutcomes } from './format';
import { satisfies } from './outcome';
import { runCases } from './runner';

const USAGE = 'usage: cli.ts [--oracle | --record] [--cases DIR] [--only PATTERN] [--jobs N]';
const OPTIONS = {
  cases: { type: 'string', default: fileURLToPath(new URL('cases', import.meta.url)) },
  only: { type: 'string', default: '' },
  jobs: { type: 'string', default: '2' },
  oracle: { type: 'boolean' },
  record: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;

const mismatches = ({ steps }: Case) => steps.filter(step => step.got && !satisfies(step.got, step.wanted?.outcome));
const indent = (text: string) => text.replaceAll('\n', '\n          ');

function printMismatches(testCase: Case) {
  for (const step of mismatches(testCase)) {
    console.log(`FAIL ${testCase.id}, step ${testCase.steps.indexOf(step) + 1} (${testCase.area}.cases:${step.line})`);
    console.log(`  step    ${indent(step.code)}`);
    console.log(`  wanted  ${indent(step.wanted?.outcome ?? '(not recorded)')}`);
    console.log(`  got     ${indent(step.got ?? '')}`);
  }
}

function printTable(cases: Case[], passed: Case[]) {
  const row = (area: string, ...counts: (string | number)[]) =>
    console.log(area.padEnd(18) + counts.map(count => `${count}`.padStart(8)).join(''));
  console.log();
  row('area', 'passed', 'failed');
  for (const area of new Set(cases.map(each => each.area))) {
    const countIn = (list: Case[]) => list.filter(each => each.area === area).length;
    row(area, countIn(passed), countIn(cases) - countIn(passed));
  }
  console.log();
}

await runMain(async () => {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  const jobs = Number(options.jobs);
  if (!Number.isInteger(jobs) || jobs < 1) throw new Error(USAGE);
  const cases = loadCases(options.cases).filter(each => new RegExp(options.only).test(each.id));
  if (!cases.length) throw new Error('No case matches.');

  await runCases(cases, {
    // Playwright is slow to load, so a run on the product goes without it.
    start: options.oracle || options.record ? (await import('../support/oracle')).startOracle : startProduct,
    jobs,
    onDone(testCase) {
      if (!options.record) printMismatches(testCase);
      if (testCase.crash) console.log(`FAIL ${testCase.id}: ${testCase.crash}`);
    },
  });

  const passed = cases.filter(each => !each.crash && (options.record || !mismatches(each).length));
  if (options.record) saveOutcomes(passed);
  printTable(cases, passed);
  console.log(`${passed.length} ${options.record ? 'recorded' : 'passed'}, ${cases.length - passed.length} failed`);
  return passed.length === cases.length ? 0 : 1;
});
