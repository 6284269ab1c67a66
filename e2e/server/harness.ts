// What the server tests share: things that clean up after their test, and a console bound to one session.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { withDeadline } from '../support/deadline';
import { runToEnd } from '../support/process';
import { BINARY, type Client, connect, launch, type LaunchOptions, ReplyError, type Server } from '../support/product';
import { serveSite, type Site, type SitePage } from '../support/site';

const HANG_MS = 60_000;

/** A test's context, or `{ after }` from node:test for something that the whole file shares. */
export interface Owner {
  after(cleanUp: () => unknown): void;
}

export async function startSite(owner: Owner, pages: Record<string, string | SitePage>): Promise<Site> {
  const full = Object.entries(pages).map(([path, page]) => [path, typeof page === 'string' ? { body: page } : page]);
  const site = await serveSite(Object.fromEntries(full));
  owner.after(site.close);
  return site;
}

export async function makeFolder(owner: Owner, files: Record<string, string> = {}): Promise<string> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'footlight-test-')));
  owner.after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  return folder;
}

export async function startServer(owner: Owner, args: string[] = [], options?: LaunchOptions) {
  const server: Server = await launch(BINARY, args, options);
  owner.after(server.stop);
  const client = await connect(server.url);
  owner.after(client.stop);
  return { server, client };
}

/** Runs a command of the binary to its end. */
export function runCommand(args: string[], options: LaunchOptions & { stdin?: string } = {}) {
  return runToEnd(BINARY, args, { ...options, hangMs: HANG_MS });
}

/** The value of one snippet, run by `footlight eval` with `flags`. */
export async function evaluateOnce(flags: string[], code: string, options?: LaunchOptions): Promise<unknown> {
  const { status, stdout, stderr } = await runCommand(['eval', '--json', '--allow-evaluate', ...flags, code], options);
  assert.equal(status, 0, stdout + stderr);
  return JSON.parse(stdout).value;
}

/** The error that `request` is answered with, which must have one of `codes`. */
export async function refusal(request: Promise<unknown>, ...codes: string[]): Promise<ReplyError> {
  const answer = await request.catch((error: unknown) => error);
  assert.ok(answer instanceof ReplyError, `expected ${codes.join(' or ')}, got ${JSON.stringify(answer)}`);
  assert.ok(codes.includes(answer.code), `expected ${codes.join(' or ')}, got ${answer.code}: ${answer.message}`);
  return answer;
}

/** The console of one session: the default one if there is no `sessionId`. */
export class Console {
  constructor(
    readonly client: Client,
    readonly sessionId?: string,
  ) {}

  /** A fresh session, at `url` if there is one. */
  static async open(owner: Owner, client: Client, url?: string): Promise<Console> {
    const sessionId = await client.createSession();
    owner.after(() => client.closeSession(sessionId));
    const session = new Console(client, sessionId);
    if (url) await session.run(`await page.goto('${url}')`);
    return session;
  }

  call(method: string, params: object = {}) {
    return withDeadline(
      this.client.call(method, { sessionId: this.sessionId, ...params }),
      HANG_MS,
      `answer to ${method}`,
    );
  }

  run(code: string, timeoutMs?: number) {
    return withDeadline(
      this.client.execute(this.sessionId, code, timeoutMs),
      HANG_MS,
      `answer to ${code.slice(0, 80)}`,
    );
  }

  async value(code: string): Promise<unknown> {
    return (await this.run(code)).value;
  }
}
