// Runs the command lines of the manual in Bash.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readHelp } from '../install/help';
import type { Owner } from '../server/harness';
import { withDeadline } from '../support/deadline';
import { runToEnd, supervise } from '../support/process';
import { COMMANDS_NOT_RUN } from './exceptions';
import { ROOT } from './pages';
import type { Stage } from './stage';

const HANG_MS = 60_000;

export const commandsIn = (script: string): string[] =>
  script
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter(line => /^[^#\s]/.test(line));

/** A debugged run is ready before its tests have begun, so it must get as far as a pause. */
const signOfSuccess = (line: string) => (/ (--)?debug /.test(line) ? /Paused at/ : /Footlight is ready/);

/** It must end well, or else become a console that waits for a person. */
export async function runLine(owner: Owner, stage: Stage, cwd: string, line: string, stdin = ''): Promise<string> {
  const env = { ...process.env, ...(await stage.environment(owner, cwd, line)) };
  const command = stage.confined(line.replace(/--model-url \S+/, '--model-url "$FOOTLIGHT_MODEL_URL"'));
  const child = spawn('bash', ['-c', command], { cwd, env, detached: true });
  const running = supervise(child);
  child.stdin.on('error', () => undefined).end(stdin);
  try {
    const closed = new Promise(resolve => child.once('close', resolve));
    const ready = running.waitForOutput('stdout', signOfSuccess(line)).then(
      () => 0,
      () => closed,
    );
    const status = await withDeadline(ready, HANG_MS, `end of ${line}`);
    assert.equal(status, 0, `${line}\n${running.output.stdout}${running.output.stderr}`);
    return running.output.stdout;
  } finally {
    await running.stop();
  }
}

/** Starts the server as a host does, and greets it. */
export async function runMcpServer(owner: Owner, stage: Stage, cwd: string, line: string): Promise<void> {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const greeting = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  const answer = await runLine(owner, stage, cwd, line, `${greeting}\n`);
  assert.equal(JSON.parse(answer).result.serverInfo.name, 'footlight');
}

async function checkWithoutRunning(line: string): Promise<void> {
  const [, command, rest = ''] = /^footlight( [a-z]+(?= ))?(.*)/.exec(line) ?? [];
  for (const flag of rest.replace(/'.*?'|".*?"/g, '').match(/--[\w-]+/g) ?? []) {
    const { flags } = await (command ? readHelp(command.trim()) : readHelp());
    assert.ok(flags.includes(flag), `There is no ${flag}`);
  }
  for (const path of line.match(/\b(e2e|scripts|clients|examples)\/[\w./*-]+/g) ?? []) {
    assert.ok(existsSync(join(ROOT, path.includes('*') ? dirname(path) : path)), `There is no ${path}`);
  }
}

export async function runScript(owner: Owner, stage: Stage, script: string): Promise<void> {
  const parsed = await runToEnd('bash', ['-n'], { stdin: script });
  assert.equal(parsed.status, 0, parsed.stderr);
  const cwd = await stage.project(owner);
  for (const line of commandsIn(script)) {
    if (COMMANDS_NOT_RUN.some(({ like }) => like.test(line))) {
      await checkWithoutRunning(line);
      const [, server] = / -- (footlight mcp.*)/.exec(line) ?? [];
      if (server) await runMcpServer(owner, stage, cwd, server);
    } else {
      assert.match(line, /^(footlight\b|mkdir )/, 'Only Footlight is run. List any other command in exceptions.ts.');
      await runLine(owner, stage, cwd, line);
    }
  }
}
