// Reads `playwright.config.ts`, and names whatever in it Footlight does not follow.
import { process } from '../../console/process';
import type { Supervisor } from '../../core/supervisor';
import { boolean, float, integer, listOf, object, pick, string, type Options } from '../../core/validate';
import { importFrom } from '../../modules/loader';
import { dirname, resolve } from '../../modules/path';
import type { Config, Project, Under, WebServer } from '../contract';
import { toPatterns } from './patterns';
import { contextOptionsOf, leftAsideIn, refusedIn } from './use-options';

type Fields = NonNullable<Options>;

const DEFAULT_TEST_MATCH = '**/*.@(spec|test).?(c|m)[jt]s?(x)';
const DEFAULT_TIMEOUT = 30_000;
const DEFAULT_EXPECT_TIMEOUT = 5000;
const DEFAULT_SERVER_TIMEOUT = 60_000;

const READ_IN_PROJECT = `expect fullyParallel metadata name outputDir respectGitIgnore retries testDir testIgnore
  testMatch timeout use`;
const READ_IN_CONFIG = `${READ_IN_PROJECT} forbidOnly globalTimeout projects webServer workers`;
const READ_IN_SERVER = 'command cwd env ignoreHTTPSErrors name port reuseExistingServer stderr stdout timeout url';
const LEFT_ASIDE = `build captureGitInfo gracefulShutdown ignoreSnapshots maxFailures preserveOutput quiet reporter
  reportSlowTests retryStrategy snapshotDir snapshotPathTemplate updateSnapshots updateSourceMethod`;
/** Values that ask for what Footlight does anyway. */
const HARMLESS: Fields = { default: true, failOnFlakyTests: false, repeatEach: 1 };

/** A project, with what only the runtime needs. */
export interface FullProject extends Project {
  use: Fields;
  metadata: unknown;
  outputDir: string;
  repeatEach: 1;
  dependencies: [];
  toPass: Supervisor['expect']['toPass'];
}

export interface FullConfig extends Config {
  projects: FullProject[];
  configFile: string | undefined;
  rootDir: string;
  fullyParallel: unknown;
  shard: { current: number; total: number } | null;
  metadata: unknown;
}

function merged(under: Fields, over: Fields): Fields {
  const both = { ...under, ...over };
  for (const name of ['use', 'expect']) {
    if (under[name] && over[name]) both[name] = { ...under[name], ...over[name] };
  }
  return both;
}

/** Later configs go over earlier ones. Projects are matched by name, and web servers add up. */
export function defineConfig(first: Fields, ...others: Fields[]): Fields {
  return others.reduce((under, over) => {
    const both = merged(under, over);
    if (under.webServer && over.webServer) both.webServer = [under.webServer, over.webServer].flat();
    if (Array.isArray(under.projects) && Array.isArray(over.projects)) {
      const projects = new Map<unknown, Fields>(under.projects.map(project => [project.name, project]));
      for (const project of over.projects)
        projects.set(project.name, merged(projects.get(project.name) ?? {}, project));
      both.projects = [...projects.values()];
    }
    return both;
  }, first);
}

/** The names that are set in `fields` and are not among `read`. */
function unread(fields: Fields, read: string): { refused: string[]; leftAside: string[] } {
  const isAmong = (names: string, name: string) => names.split(/\s+/).includes(name);
  const isSet = ([name, value]: [string, unknown]) =>
    value != null && value !== HARMLESS[name] && !(Array.isArray(value) && value.length === 0);
  const names = Object.entries(fields)
    .filter(isSet)
    .map(([name]) => name)
    .filter(name => !isAmong(read, name));
  return {
    refused: names.filter(name => !isAmong(LEFT_ASIDE, name)),
    leftAside: names.filter(name => isAmong(LEFT_ASIDE, name)),
  };
}

function count(value: unknown, path: string): number {
  if (integer(value, path) < 0) throw new Error(`${path} must not be negative`);
  return value as number;
}

const milliseconds = (value: unknown, path: string) => count(Math.ceil(float(value, path)), path);
/** It is often taken from the environment as it is. */
const portNumber = (value: unknown, path: string) => count(/^\d+$/.test(String(value)) ? Number(value) : value, path);
const withoutUndefined = (fields: unknown) =>
  Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== undefined));

function toWebServer(given: Fields, folder: string): WebServer {
  const api = 'config.webServer';
  const types = { name: string, url: string, port: portNumber, cwd: string, env: object, timeout: milliseconds };
  const { name, url, port, cwd, env, timeout } = pick(api, given, types);
  if (url !== undefined && port !== undefined) throw new Error(`${api}: give either "url" or "port", not both`);
  return {
    command: string(given.command, `${api}: command`),
    name: name ?? null,
    url: url ?? null,
    port: port ?? null,
    cwd: resolve(folder, cwd ?? ''),
    env: Object.fromEntries(Object.entries(withoutUndefined(env)).map(([key, value]) => [key, String(value)])),
    timeout: timeout || DEFAULT_SERVER_TIMEOUT,
    reuseExistingServer: Boolean(given.reuseExistingServer),
    showsStdout: given.stdout === 'pipe',
    showsStderr: given.stderr !== 'ignore',
    ignoreHTTPSErrors: Boolean(given.ignoreHTTPSErrors),
  };
}

function toProject(config: Fields, own: Fields, index: number, folder: string): FullProject {
  const api = 'config';
  const fields = { ...config, ...withoutUndefined(own) };
  const {
    retries,
    expect = {},
    ...chosen
  } = pick(api, fields, {
    name: string,
    testDir: string,
    outputDir: string,
    timeout: milliseconds,
    fullyParallel: Boolean,
    expect: object,
    use: object,
    retries: (value, path) => (Array.isArray(value) ? value : count(value, path)),
  });
  const use: Fields = {
    ...withoutUndefined({ baseURL: process.env.PLAYWRIGHT_TEST_BASE_URL }),
    ...withoutUndefined(config.use),
    ...withoutUndefined(own.use),
  };
  const { baseURL, actionTimeout } = contextOptionsOf(use);
  const children = (expect.toMatchAriaSnapshot as Options)?.children ?? 'contain';
  return {
    index,
    name: chosen.name ?? '',
    testDir: resolve(folder, chosen.testDir ?? ''),
    namesTestDir: Boolean(chosen.testDir),
    respectGitIgnore: Boolean(fields.respectGitIgnore ?? !chosen.testDir),
    testMatch: toPatterns(fields.testMatch ?? DEFAULT_TEST_MATCH, 'config.testMatch'),
    testIgnore: toPatterns(fields.testIgnore ?? [], 'config.testIgnore'),
    timeout: chosen.timeout ?? DEFAULT_TIMEOUT,
    expectTimeout: milliseconds(expect.timeout ?? DEFAULT_EXPECT_TIMEOUT, `${api}: expect.timeout`),
    actionTimeout: typeof actionTimeout === 'number' ? milliseconds(actionTimeout, `${api}: use.actionTimeout`) : 0,
    retries: typeof retries === 'number' ? retries : 0,
    fullyParallel: chosen.fullyParallel ?? false,
    baseURL: typeof baseURL === 'string' ? baseURL : null,
    refused: [
      ...refusedIn(use),
      ...unread(own, READ_IN_PROJECT).refused,
      ...(Array.isArray(retries) ? ['retries as a list'] : []),
      ...(children === 'contain' ? [] : ['expect.toMatchAriaSnapshot.children']),
    ],
    use,
    metadata: fields.metadata ?? {},
    outputDir: resolve(folder, chosen.outputDir ?? 'test-results'),
    repeatEach: 1,
    dependencies: [],
    toPass: expect.toPass as FullProject['toPass'],
  };
}

/** They are left aside, but Playwright would refuse a config that gives them wrongly. */
function reporters(value: unknown, path: string): void {
  const isPair = (item: unknown) => Array.isArray(item) && item.length <= 2 && typeof item[0] === 'string';
  if (typeof value === 'string' || (Array.isArray(value) && value.every(isPair))) return;
  throw new Error(`${path} must be a name, or a list such as [['list'], ['html', { open: 'never' }]]`);
}

function toWorkers(value: unknown): Config['workers'] {
  if (value == null) return null;
  if (typeof value === 'string' ? /^\d+%$/.test(value) : Number.isInteger(value) && Number(value) > 0) {
    return value as string | number;
  }
  throw new Error('config: workers must be a positive number, or a percentage such as "50%"');
}

async function readConfig(file: string | null): Promise<FullConfig> {
  const config = file ? object(await (await importFrom(null, file)).default, `${file}: the default export`) : {};
  const folder = file ? dirname(file) : resolve();
  const chosen = pick('config', config, {
    forbidOnly: boolean,
    globalTimeout: milliseconds,
    maxFailures: (value, path) => count(Math.ceil(float(value, path)), path),
    projects: listOf(object),
    reporter: reporters,
    testDir: string,
  });
  // A lone server that is given by its port is the base URL too.
  const port = (config.webServer as Options)?.port;
  if (port) process.env.PLAYWRIGHT_TEST_BASE_URL = `http://localhost:${port}`;
  const given = chosen.projects?.length ? chosen.projects : [{}];
  const projects = given.map((own, index) => toProject(config, own, index, folder));
  const servers = listOf(object)([config.webServer ?? []].flat(), 'config: webServer');
  const own = unread(config, READ_IN_CONFIG);
  const ofServers = (kind: keyof typeof own) =>
    servers.flatMap(server => unread(server, READ_IN_SERVER)[kind].map(name => `webServer.${name}`));
  const leftAside = [
    ...own.leftAside,
    ...ofServers('leftAside'),
    ...given.flatMap(project => unread(project, READ_IN_PROJECT).leftAside),
    ...projects.flatMap(({ use, refused }) => (refused.length > 0 ? [] : leftAsideIn(use))),
  ];
  return {
    projects,
    workers: toWorkers(config.workers),
    forbidOnly: chosen.forbidOnly ?? false,
    globalTimeout: chosen.globalTimeout ?? 0,
    webServers: servers.map(server => toWebServer(server, folder)),
    refused: [...own.refused, ...ofServers('refused')],
    leftAside: [...new Set(leftAside)],
    configFile: file ?? undefined,
    rootDir: resolve(folder, chosen.testDir ?? ''),
    fullyParallel: config.fullyParallel ?? false,
    shard: null,
    metadata: config.metadata ?? {},
  };
}

const configs = new Map<string | null, FullConfig>();

export async function loadConfig(file: string | null): Promise<FullConfig> {
  const config = configs.get(file) ?? (await readConfig(file));
  configs.set(file, config);
  return config;
}

/** What `testInfo` tells of the config, with the flags on top. */
export function asRun(config: FullConfig, { workers, retries, shard }: Under): FullConfig {
  const projects = config.projects.map(project => ({ ...project, retries: retries ?? project.retries }));
  return { ...config, projects, workers, shard: shard && { current: shard[0], total: shard[1] } };
}

/** Leaves out what only the runtime needs, which may not be JSON. */
export function forHost(config: FullConfig): Config {
  const projects = config.projects.map(project => ({
    ...project,
    use: undefined,
    metadata: undefined,
    toPass: undefined,
  }));
  const { workers, forbidOnly, globalTimeout, webServers, refused, leftAside } = config;
  return { projects, workers, forbidOnly, globalTimeout, webServers, refused, leftAside };
}
