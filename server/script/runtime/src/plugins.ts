// Loads a plugin and calls into it.
import { entryContext, entryPage } from './api/registry';
import { globalRequest } from './console/scope';
import { failure } from './core/errors';
import { toFailure } from './core/failure';
import { native } from './core/native';
import type { Job, Manifest, PluginRequest } from './generated';
import { importFrom } from './modules/loader';
import { relative, resolve } from './modules/path';
import type { Place } from './worker-interface';

type Hook = (argument: unknown) => unknown;

interface Plugin {
  commands?: Record<string, { summary?: string; run: Hook }>;
  exportFormats?: Record<string, { extension?: string; write: Hook }>;
  onStep?: Hook;
  resetAppState?: Hook;
}

const PARTS = ['commands', 'exportFormats', 'onStep', 'resetAppState'];
const NAME = /^[a-z][a-z0-9-]*$/;

function check(holds: unknown, problem: string): asserts holds {
  if (!holds) throw new TypeError(problem);
}

function named<T>(table: Record<string, T> | undefined, part: string, method: keyof T & string): [string, T][] {
  check(typeof (table ?? {}) === 'object' && !Array.isArray(table), `${part} must be an object, with one key for each`);
  const entries = Object.entries(table ?? {});
  for (const [name, each] of entries) {
    check(NAME.test(name), `${part}: "${name}" must be made of small letters, digits and hyphens`);
    check(typeof each?.[method] === 'function', `${part}.${name} needs a function named ${method}`);
  }
  return entries;
}

function describe(plugin: Plugin): Manifest {
  const unknown = Object.keys(plugin).find(part => !PARTS.includes(part));
  check(!unknown, `A plugin has no "${unknown}". It may have: ${PARTS.join(', ')}`);
  for (const hook of ['onStep', 'resetAppState'] as const) {
    check(!plugin[hook] || typeof plugin[hook] === 'function', `${hook} must be a function`);
  }
  const commands = named(plugin.commands, 'commands', 'run');
  const formats = named(plugin.exportFormats, 'exportFormats', 'write');
  return {
    commands: commands.map(([name, { summary }]) => ({ name, summary: String(summary ?? '') })),
    exportFormats: formats.map(([name, { extension }]) => ({ name, extension: String(extension ?? 'txt') })),
    hasStepHook: !!plugin.onStep,
    hasReset: !!plugin.resetAppState,
  };
}

const fixtures = () => ({ page: entryPage(), context: entryContext(), request: globalRequest() });

async function answer(plugin: Plugin, request: PluginRequest): Promise<unknown> {
  switch (request.call) {
    case 'describe':
      return describe(plugin);
    case 'command': {
      const command = plugin.commands?.[request.name];
      check(command, `It no longer has the command ${request.name}`);
      const result = (await command.run({ ...fixtures(), args: request.args })) ?? 'Done.';
      return typeof result === 'string' ? result : JSON.stringify(result, null, 2);
    }
    case 'export': {
      const text = await plugin.exportFormats?.[request.name]?.write(request.test);
      check(typeof text === 'string', `exportFormats.${request.name}.write must return a string`);
      return text;
    }
    case 'onStep':
      return void (await plugin.onStep?.({ ...fixtures(), step: request.step }));
    case 'resetAppState':
      check(plugin.resetAppState, 'It no longer has resetAppState');
      return void (await plugin.resetAppState(fixtures()));
  }
}

/** The frames of an error's stack that are in the project's files, as lines to follow its message. */
function printFrames(error: unknown): string {
  const stack = (error as { stack?: unknown } | undefined)?.stack;
  if (typeof stack !== 'string') return '';
  const places = JSON.parse(native.frames(stack.toWellFormed())) as Place[];
  return places.map(({ file, line, column }) => `\n    at ${relative(resolve(), file)}:${line}:${column}`).join('');
}

export async function servePlugin({ file, request }: Job & { op: 'plugin' }): Promise<[unknown]> {
  try {
    const plugin = (await importFrom(null, file)).default;
    check(
      plugin && typeof plugin === 'object',
      `Its default export must be an object with any of: ${PARTS.join(', ')}`,
    );
    return [await answer(plugin, request)];
  } catch (error) {
    // QuickJS throws null when it has no room left for an error.
    if (error === null) throw failure('LIMIT_EXCEEDED', 'It has run out of memory.');
    const { code, message } = toFailure(error);
    throw failure(code, message + printFrames(error));
  }
}
