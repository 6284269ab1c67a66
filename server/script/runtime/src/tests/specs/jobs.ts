// Carries out the jobs of `footlight run`.
import { applyContextOptions } from '../../api/context-options';
import { entryContext } from '../../api/registry';
import { begin, type Activity } from '../../console/entries';
import { process } from '../../console/process';
import type { EntrySettings, Failure } from '../../contract';
import { printToConsole, reportError } from '../../core/callbacks';
import { beginEntry, type EntryState } from '../../core/entry-state';
import { toFailure } from '../../core/failure';
import { send } from '../../core/native';
import { setImmediate } from '../../core/timers';
import { relative, resolve } from '../../modules/path';
import type { Job, TestProgress, Under } from '../contract';
import type { Stage } from '../fixture-pool';
import { Runner } from '../runner';
import { testsOf, titlesOf } from '../suite';
import { reportBareGlobals, watchBareGlobals } from './bare-globals';
import { asRun, forHost, loadConfig, type FullConfig, type FullProject } from './config';
import { checkFixtures } from './fixture-check';
import { findTest, listTests, loadSpec, placesOf } from './spec-file';
import type { TestJob } from './spec-info';
import { SpecRun, type Halt } from './spec-run';
import { specStage } from './stage';
import { contextOptionsOf } from './use-options';

interface Setting {
  config: FullConfig;
  project: FullProject;
  stage: Stage;
}

/** A test under way. It speaks through whichever job is waiting for it, or keeps its news for the next. */
class Conversation {
  readonly #news: TestProgress[] = [];
  readonly #halted: (() => void)[] = [];
  #listener: ((progress: TestProgress) => void) | undefined;

  tell(progress: TestProgress): void {
    if (this.#listener) this.#listener(progress);
    else this.#news.push(progress);
    this.#listener = undefined;
  }

  halt(at: Halt): Promise<void> {
    this.tell(at);
    return new Promise(resume => this.#halted.push(resume));
  }

  resume(): void {
    this.#halted.shift()?.();
  }

  async news(): Promise<TestProgress> {
    return this.#news.shift() ?? new Promise(resolve => (this.#listener = resolve));
  }
}

const settings = new Map<string, Setting>();
let runner: Runner | undefined;
let underWay: { run: SpecRun; conversation: Conversation } | undefined;
/** Makes a run like the latest, for what is torn down after it. */
let runAfterLast: (() => SpecRun) | undefined;

async function settingFor(under: Under): Promise<Setting> {
  const key = JSON.stringify(under);
  const known = settings.get(key);
  if (known) return known;
  const config = asRun(await loadConfig(under.config), under);
  const configured = config.projects[under.project];
  if (!configured) throw new Error('The config has fewer projects than it had when the run began.');
  const project = { ...configured, use: { ...configured.use, ...under.use } };
  const setting = { config, project, stage: specStage(project.use) };
  settings.set(key, setting);
  return setting;
}

async function startTest(job: TestJob): Promise<TestProgress> {
  Object.assign(process.env, { TEST_WORKER_INDEX: `${job.workerIndex}`, TEST_PARALLEL_INDEX: `${job.parallelIndex}` });
  const { config, project, stage } = await settingFor(job.under);
  const tests = testsOf(await loadSpec(job.file));
  const named = findTest(tests, job.test);
  const test = named ?? tests[job.test.index];
  if (!test) throw new Error(`${job.file} declares fewer tests than it did when it was listed.`);
  if (!named)
    printToConsole(
      'warn',
      `"${job.test.titles.at(-1)}" is "${test.title}" in this worker. Playwright Test fails a test whose title changes between loads.`,
    );
  const next = job.next && (findTest(tests, job.next) ?? tests[job.next.index]);

  const conversation = new Conversation();
  const run = new SpecRun(test, job, config, project, at => conversation.halt(at));
  runAfterLast = () => new SpecRun(test, job, config, project, async () => undefined);
  underWay = { run, conversation };
  run.attach();
  void (runner ??= new Runner()).run(run, stage, next ?? undefined).then(async broken => {
    const blocked = tests.filter(({ path }) => broken && path.includes(broken)).map(titlesOf);
    reportBareGlobals();
    conversation.tell(await run.result(blocked));
  });
  return follow(conversation.news());
}

function resume(): Promise<TestProgress> {
  if (!underWay) throw new Error('No test is halted.');
  underWay.run.attach();
  underWay.conversation.resume();
  return follow(underWay.conversation.news());
}

async function follow(news: Promise<TestProgress>): Promise<TestProgress> {
  const progress = await news;
  if (progress.state === 'halted') return progress;
  underWay?.run.detach();
  underWay = undefined;
  return progress;
}

async function shutDown(): Promise<null> {
  const run = runAfterLast?.();
  if (!run) return null;
  run.attach();
  await runner?.shutDown(run);
  run.detach();
  if (run.errors.length > 0) throw run.errors[0];
  return null;
}

async function applyUse(under: Under): Promise<null> {
  const { use } = (await settingFor(under)).project;
  const options = contextOptionsOf(use);
  const context = entryContext();
  // The action timeout comes with each entry.
  if (options.navigationTimeout) context.setDefaultNavigationTimeout(options.navigationTimeout);
  // The session has the proxy of the flags already.
  await applyContextOptions({ api: 'use' }, context, under.use.proxy ? { ...options, proxy: undefined } : options);
  return null;
}

function inherit(environment: Record<string, string>): null {
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, environment);
  return null;
}

async function perform(job: Job): Promise<unknown> {
  switch (job.op) {
    case 'config':
      return forHost(await loadConfig(job.file));
    case 'list': {
      const { project, stage } = await settingFor(job.under);
      const root = await loadSpec(job.file);
      checkFixtures(testsOf(root), stage);
      return listTests(root, job.file, project.fullyParallel, job.under.workers);
    }
    case 'test':
      return startTest(job);
    case 'resume':
      return resume();
    case 'environment':
      return { ...process.env };
    case 'inherit':
      return inherit(job.environment);
    case 'use':
      return applyUse(job.under);
    case 'shutDown':
      return shutDown();
  }
}

/** With no test to point at, the message says where it was thrown. */
export function locatedFailure(error: unknown): Failure {
  const { message, ...failure } = toFailure(error);
  const places = placesOf(error).map(
    ({ file, line, column }) => `\n    at ${relative(resolve(), file)}:${line}:${column}`,
  );
  return { ...failure, message: message + places.join('') };
}

class JobRun implements Activity {
  readonly id: number;
  readonly #state: EntryState;
  /** The errors that nothing has handled. Present only while a file is being listed. */
  #strays: unknown[] | undefined;

  constructor(entrySettings: EntrySettings) {
    this.id = entrySettings.entryId;
    this.#state = beginEntry(entrySettings, true);
  }

  async start(job: Job): Promise<void> {
    const result = await (job.op === 'list' ? this.#list(job) : perform(job)).then(
      value => ({ outcome: { kind: 'extraction' as const, type: 'object', value } }),
      (error: unknown) => ({ error: locatedFailure(error) }),
    );
    if (!this.#state.isOver) send({ type: 'done', entryId: this.id, ...result });
    this.close();
  }

  /** A promise that a file leaves rejected as it loads fails that file, as it does under Playwright Test. */
  async #list(job: Job): Promise<unknown> {
    this.#strays = [];
    try {
      const listed = await perform(job);
      // Such a promise is known only once every pending reaction has run.
      await new Promise(done => setImmediate(done));
      if (this.#strays.length > 0) throw this.#strays[0];
      return listed;
    } finally {
      this.#strays = undefined;
    }
  }

  close(): void {
    this.#state.isOver = true;
  }

  abandon(): void {
    if (this.#state.isOver) return;
    this.close();
    underWay?.run.detach();
    underWay = undefined;
  }

  unhandled(error: unknown): void {
    if (underWay) underWay.run.unhandled(error);
    else if (this.#strays) this.#strays.push(error);
    else reportError('a promise that nothing awaits', error);
  }
}

export function startJob(entrySettings: EntrySettings, job: Job): void {
  watchBareGlobals();
  void begin(() => new JobRun(entrySettings)).start(job);
}
