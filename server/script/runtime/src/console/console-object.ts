// The snippet's `console`, which prints to the call log.
import { printToConsole } from '../core/callbacks';
import { acted } from '../core/entry-state';
import { native } from '../core/native';
import { formatLog, inspect } from '../globals/inspect';

export function createConsole(): object {
  const counts = new Map<string, number>();
  const starts = new Map<string, number>();
  let indent = '';

  function print(level: string, args: unknown[]): void {
    const text = formatLog(args);
    printToConsole(level, indent ? indent + text.replaceAll('\n', `\n${indent}`) : text);
    acted();
  }

  function printer(level: string): (...args: unknown[]) => void {
    return (...args) => print(level, args);
  }

  function group(...args: unknown[]): void {
    if (args.length > 0) print('log', args);
    indent += '  ';
  }

  function timeLog(label = 'default', ...args: unknown[]): void {
    const start = starts.get(label);
    if (start === undefined) print('warn', [`No such label '${label}' for console.time()`]);
    else print('log', ['%s: %sms', label, (native.now() - start).toFixed(1), ...args]);
  }

  return {
    log: printer('log'),
    info: printer('info'),
    debug: printer('debug'),
    warn: printer('warn'),
    error: printer('error'),
    trace: printer('debug'),
    dir: (value: unknown) => print('log', ['%s', inspect(value)]),
    table: (rows: unknown) => print('log', [rows]),
    group,
    groupCollapsed: group,
    groupEnd: () => void (indent = indent.slice(2)),
    assert: (holds: unknown, ...args: unknown[]) => (holds ? acted() : print('error', ['Assertion failed', ...args])),
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      print('log', ['%s: %d', label, counts.get(label)]);
    },
    countReset: (label = 'default') => void counts.delete(label),
    time: (label = 'default') => void starts.set(label, native.now()),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      starts.delete(label);
    },
    // As in Node when the output is no terminal.
    clear: () => acted(),
  };
}
