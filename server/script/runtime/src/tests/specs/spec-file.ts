// Loads a spec file, and says how its tests may be scheduled.
import type { Place } from '../../contract';
import { native } from '../../core/native';
import { prepare, requireFrom } from '../../modules/loader';
import type { ListedTest, TestName } from '../contract';
import { collectTests } from '../declare';
import {
  chosenChildren,
  hasOnly,
  marksOf,
  settingOf,
  skips,
  tagsOf,
  testsOf,
  titlesOf,
  type Suite,
  type Test,
} from '../suite';

const roots = new Map<string, Suite>();

/** The frames of an error's stack that are in the user's files, innermost first. */
export function placesOf(error: unknown): Place[] {
  const stack = (error as { stack?: unknown } | null | undefined)?.stack;
  return typeof stack === 'string' ? (JSON.parse(native.frames(stack.toWellFormed())) as Place[]) : [];
}

/** Where in `file` it is declared, even if a helper in another file declares it. */
export function placeOf({ origin }: Suite | Test, file: string): Place {
  const places = placesOf(origin);
  return places.find(place => place.file === file) ?? places[0] ?? { file, line: 0, column: 0 };
}

function checkTitles(tests: Test[], file: string): void {
  const seen = new Map<string, Test>();
  for (const test of tests) {
    const title = titlesOf(test).join(' › ');
    const first = seen.get(title);
    if (first) {
      const error = new Error(`duplicate test title "${title}", first declared on line ${placeOf(first, file).line}`);
      throw Object.assign(error, { stack: test.origin.stack });
    }
    seen.set(title, test);
  }
}

export async function loadSpec(file: string): Promise<Suite> {
  const known = roots.get(file);
  if (known) return known;
  await prepare([file]);
  const root = collectTests(() => requireFrom(null, file));
  checkTitles(testsOf(root), file);
  roots.set(file, root);
  return root;
}

export function findTest(tests: Test[], { titles, index }: TestName): Test | undefined {
  const isNamed = (test: Test | undefined) => test && JSON.stringify(titlesOf(test)) === JSON.stringify(titles);
  return isNamed(tests[index]) ? tests[index] : tests.find(isNamed);
}

/** What runs in order on one worker: the file, a describe that is not parallel inside one that is, or a lone test. */
function unitOf(test: Test, fullyParallel: boolean): Suite | Test | undefined {
  const modes = test.path.map(
    ({ settings }, depth) => settings.mode ?? (depth === 0 && fullyParallel ? 'parallel' : undefined),
  );
  if (!modes.includes('parallel')) return test.path[0];
  return test.path.find((_suite, depth) => modes[depth] && modes[depth] !== 'parallel') ?? test;
}

function hasSuiteHooks({ path }: Test): boolean {
  return path.some(({ hooks }) => hooks.beforeAll.length + hooks.afterAll.length > 0);
}

function numbering(): (item: unknown) => number {
  const numbers = new Map<unknown, number>();
  return item => numbers.get(item) ?? numbers.set(item, numbers.size).size - 1;
}

export function listTests(root: Suite, file: string, fullyParallel: boolean, workers: number): ListedTest[] {
  const chosen = new Set(hasOnly(root) ? testsOf(root, chosenChildren) : []);
  const [groupNumber, serialNumber] = [numbering(), numbering()];
  const tests = testsOf(root);
  const sharingHooks = tests.filter(test => unitOf(test, fullyParallel) === test && hasSuiteHooks(test));
  const shareSize = Math.max(Math.ceil(sharingHooks.length / workers), 1);
  return tests.map(test => {
    const place = sharingHooks.indexOf(test);
    const serial = test.path.find(({ settings }) => settings.mode === 'serial');
    return {
      titles: titlesOf(test),
      tags: tagsOf(test),
      line: placeOf(test, file).line,
      describeLines: test.path.slice(1).map(suite => placeOf(suite, file).line),
      only: chosen.has(test),
      skipped: skips(marksOf(test)),
      group: groupNumber(place < 0 ? unitOf(test, fullyParallel) : Math.floor(place / shareSize)),
      serial: serial ? serialNumber(serial) : null,
      retries: settingOf(test, 'retries') ?? null,
    };
  });
}
