// A goal against the real Ollama server. Opt in with `node --import tsx --test e2e/models/llama/ollama.ts`.
// Its model is too small to reach a goal, so this checks the wire and the context, and not success.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import type { GoalResult } from '../../../clients/typescript/src/generated';
import { makeFolder, startServer, startSite } from '../../server/harness';
import { runToEnd, supervise } from '../../support/process';
import { keysOf } from '../pilot';
import { freePort, setUp } from './server';

const DEFAULT_CONTEXT = 4096;
/** Its template has tools, so that Ollama takes them. It stops at the first "e", since so small a model may never end. */
const modelfile = (model: string) => `FROM ${model}
TEMPLATE """{{ range .Tools }}{{ .Function.Name }} {{ end }}{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop "<|im_end|>"
PARAMETER stop "e"
PARAMETER seed 1
`;

test('Ollama accepts the requests, and reads more than its default context of them', async t => {
  const home = setUp();
  const ollama = join(home, 'ollama/bin/ollama');
  const folder = await makeFolder(t, { Modelfile: modelfile(join(home, 'model.gguf')) });
  const host = `127.0.0.1:${await freePort()}`;
  const env = { HOME: folder, OLLAMA_HOST: host, OLLAMA_NO_CLOUD: '1' };
  const server = supervise(spawn(ollama, ['serve'], { env: { ...process.env, ...env }, detached: true }));
  t.after(server.stop);
  await server.waitForOutput('stderr', /Listening on/);
  const created = await runToEnd(ollama, ['create', 'smol'], { cwd: folder, env });
  assert.equal(created.status, 0, created.stderr);

  const links = Array.from({ length: 300 }, (_, at) => `<a href="/${at}">Hat ${at}</a>`);
  const site = await startSite(t, { '/': links.join(' ') });
  const flags = ['--observation-tokens', '3000', '--model-timeout', '300', '--time-limit', '600'];
  const { client } = await startServer(t, [site.origin, ...flags], { env: keysOf('') });
  await client.call('setModel', { model: 'ollama:smol', url: `http://${host}` });
  const result = await client.call<GoalResult>('runGoal', { goal: 'Click "Hat 7"', maxSteps: 1 });
  t.diagnostic(`${result.summary} ${JSON.stringify(result.tokens)}`);
  // The limit is met on the reply to the second request, which has the first reply in it.
  assert.match(result.summary, /limit of 1 steps/);
  assert.ok(result.tokens.input > 2 * DEFAULT_CONTEXT);
});
