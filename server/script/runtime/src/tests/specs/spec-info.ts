// The TestInfo of a spec's test, which also knows its file, its project and its folder for output.
import { bytes } from '../../api/files';
import { call } from '../../core/host';
import { float, optional, string, type Options } from '../../core/validate';
import { Buffer } from '../../globals/buffer';
import { join, relative, resolve } from '../../modules/path';
import type { Job } from '../contract';
import { settingOf, type Test } from '../suite';
import { TestInfo } from '../test-info';
import type { FullConfig, FullProject } from './config';
import { placeOf } from './spec-file';

const MAX_FOLDER_NAME = 60;

export type TestJob = Extract<Job, { op: 'test' }>;

/** FNV-1a. */
function hash(text: string): string {
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  return (state >>> 0).toString(16).padStart(8, '0');
}

function slug(text: string): string {
  return text.replace(/[^\p{L}\p{N}_]+/gu, '-');
}

export class SpecInfo extends TestInfo {
  override readonly project: FullProject;
  override readonly retry: number;
  override readonly workerIndex: number;
  override readonly parallelIndex: number;
  readonly config: FullConfig;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly fn: unknown;
  readonly locks = [];
  readonly testId: string;
  readonly outputDir: string;
  readonly #setTimeout: (timeout: number) => void;

  constructor(
    test: Test,
    job: TestJob,
    config: FullConfig,
    project: FullProject,
    setTimeout: (timeout: number) => void,
  ) {
    super(test);
    this.project = project;
    this.config = config;
    this.retry = job.retry;
    this.workerIndex = job.workerIndex;
    this.parallelIndex = job.parallelIndex;
    ({ file: this.file, line: this.line, column: this.column } = placeOf(test, job.file));
    this.fn = test.body;
    this.timeout = settingOf(test, 'timeout') ?? project.timeout;
    this.#setTimeout = setTimeout;

    const file = relative(project.testDir, job.file);
    const name = slug([file.replace(/(\.(spec|test))?\.\w+$/, ''), ...this.titlePath].join(' '));
    this.titlePath.unshift(relative(config.rootDir, job.file));
    this.testId = hash(JSON.stringify([project.name, this.titlePath]));
    const folder = name.length > MAX_FOLDER_NAME ? `${name.slice(0, MAX_FOLDER_NAME)}-${this.testId}` : name;
    const parts = [folder, slug(project.name), job.retry > 0 && `retry${job.retry}`];
    this.outputDir = join(project.outputDir, parts.filter(Boolean).join('-'));
  }

  override setTimeout(timeout: number): void {
    this.#setTimeout(float(timeout, 'test.setTimeout: timeout'));
  }

  outputPath(...segments: string[]): string {
    const path = resolve(this.outputDir, ...segments);
    if (`${path}/`.startsWith(`${this.outputDir}/`)) return path;
    throw new Error(`The outputPath is not allowed outside of the parent directory: ${segments.join('/')}`);
  }

  async attach(name: unknown, options?: Options): Promise<void> {
    const api = 'testInfo.attach';
    const { body, path } = options ?? {};
    if (body !== undefined && path !== undefined) throw new Error(`${api}: give either "path" or "body", not both`);
    const file =
      path === undefined ? undefined : await call({ api }, 'readFile', { path: string(path, `${api}: path`) });
    const fallbackType = file?.mimeType ?? (body instanceof Uint8Array ? 'application/octet-stream' : 'text/plain');
    this.attachments.push({
      name: string(name, `${api}: name`),
      contentType: optional(string)(options?.contentType, `${api}: contentType`) ?? fallbackType,
      body: file ? Buffer.from(file.data, 'base64') : toBytes(body ?? '', `${api}: body`),
    });
  }

  /** A test may also push to `attachments` itself. */
  _encodedAttachments(): Promise<{ name: string; contentType: string; base64: string }[]> {
    const api = 'testInfo.attachments';
    return Promise.all(
      this.attachments.map(async ({ name, contentType, path, body }) => ({
        name: String(name),
        contentType: String(contentType),
        base64: path ? (await call({ api }, 'readFile', { path })).data : toBytes(body ?? '', api).toString('base64'),
      })),
    );
  }
}

function toBytes(body: unknown, path: string): Buffer {
  return typeof body === 'string' ? Buffer.from(body) : bytes(body, path);
}
