// `--help` and the shell completions, and that docs/commands.md agrees with them.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { makeFolder, runCommand } from '../server/harness';
import { runToEnd } from '../support/process';
import { commandsIn, readHelp } from './help';

const top = await readHelp();
const commands = commandsIn(top);
const helps = [top, ...(await Promise.all(commands.map(command => readHelp(command))))];
const manual = await readFile(new URL('../../docs/commands.md', import.meta.url), 'utf8');

const sorted = (names: string[]) => [...new Set(names)].sort();

test('every command, argument and flag has words', () => {
  for (const { text, items, flags } of helps) {
    assert.match(text, /^\w+ \w+.*\n[^]*\nUsage: /);
    assert.equal(flags.length, text.match(/^( {6}| {2}-\w, )--/gm).length, text);
    for (const { name, words } of items) assert.match(words, /\w+ \w+/, `${name} in:\n${text}`);
  }
});

test('the help shows no secret from the environment', async () => {
  const names = ['TOKEN', 'PROXY', 'HTTP_CREDENTIALS', 'MCP_SERVER', 'CDP', 'MODEL_URL'];
  const env = Object.fromEntries(names.map(name => [`FOOTLIGHT_${name}`, 'http://user:hush@127.0.0.1']));
  assert.doesNotMatch((await runCommand(['--help'], { env })).stdout, /hush/);
});

test('docs/commands.md names every command, and no other', () => {
  const named = [...manual.matchAll(/`footlight ([a-z][a-z-]*)/g)].map(([, name]) => name);
  assert.deepEqual(sorted(named), sorted(commands));
});

test('docs/commands.md names every flag, and no other', () => {
  const named = manual.match(/(?<=[`[ ])--[a-z][a-z-]*/g);
  assert.deepEqual(sorted(named), sorted(helps.flatMap(({ flags }) => flags)));
});

test('bash completes commands, flags and values', async t => {
  const cwd = await makeFolder(t, { 'footlight.bash': (await runCommand(['completions', 'bash'])).stdout });
  // As bash does on Tab, it calls whichever function the script has registered.
  const script = `. ./footlight.bash
    [[ $(complete -p footlight) =~ -F\\ ([^ ]+) ]]
    COMP_WORDS=(footlight "$@") COMP_CWORD=$#
    "\${BASH_REMATCH[1]}" footlight "\${COMP_WORDS[-1]}" "\${COMP_WORDS[-2]}"
    echo "\${COMPREPLY[@]}"`;
  for (const [line, offered] of [
    ['doc', 'doctor'],
    ['--no-o', '--no-open'],
    ['run --sha', '--shard'],
    ['export --sha', ''],
    ['completions z', 'zsh'],
  ]) {
    const { stdout, stderr } = await runToEnd('bash', ['-c', script, 'bash', ...line.split(' ')], { cwd });
    assert.deepEqual([stdout.trim(), stderr], [offered, ''], line);
  }
});

test("each other shell's script has every command, even beside a broken footlight.toml", async t => {
  const cwd = await makeFolder(t, { 'footlight.toml': 'not TOML' });
  for (const shell of ['zsh', 'fish', 'elvish', 'powershell']) {
    const { status, stdout } = await runCommand(['completions', shell], { cwd });
    assert.deepEqual([status, commands.filter(command => !stdout.includes(command))], [0, []], shell);
  }
});

test('an unknown shell is bad usage, and the known ones are named', async () => {
  const { status, stderr } = await runCommand(['completions', 'csh']);
  assert.equal(status, 2);
  assert.match(stderr, /bash.*zsh/);
});
