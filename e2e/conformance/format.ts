// Reads and writes the .cases files (see README.md).
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SitePage } from '../support/site';
import type { Outcome } from './outcome';

export interface Step {
  code: string;
  timeoutMs?: number;
  line: number;
  lastLine: number;
  /** The recorded result, and the line that it starts on. */
  wanted?: { outcome: Outcome; line: number };
  got?: Outcome;
}

export interface Case {
  /** `area/name`, where the area is the file's name. */
  id: string;
  area: string;
  file: string;
  pages: Record<string, SitePage>;
  steps: Step[];
  /** Set when the engine hung or died during the case. */
  crash?: string;
}

function parseFile(file: string): Case[] {
  const area = basename(file, '.cases');
  const cases: Case[] = [];
  let page: SitePage | undefined;
  for (const [index, text] of readFileSync(file, 'utf8').split('\n').entries()) {
    const line = index + 1;
    const current = cases.at(-1);
    const step = current?.steps.at(-1);
    const [, name] = /^=== (\S+)$/.exec(text) ?? [];
    const [, path, options] = /^--- (\/\S*)(?: (\{.*\}))?$/.exec(text) ?? [];
    const [, timeout, code] = /^>(?:(\d+)ms)? (.*)$/.exec(text) ?? [];
    if (name) {
      cases.push({ id: `${area}/${name}`, area, file, pages: {}, steps: [] });
      page = undefined;
    } else if (current && !step && path) {
      current.pages[path] = page = { ...JSON.parse(options ?? '{}'), body: '' } as SitePage;
    } else if (current && code !== undefined) {
      current.steps.push({ code, timeoutMs: timeout ? Number(timeout) : undefined, line, lastLine: line });
    } else if (step && !step.wanted && /^\|( |$)/.test(text)) {
      step.code += `\n${text.slice(2)}`;
      step.lastLine = line;
    } else if (step && !step.wanted && /^[=!] /.test(text)) {
      step.wanted = { outcome: text, line };
    } else if (step?.wanted?.outcome.startsWith('!') && /^:( |$)/.test(text)) {
      step.wanted.outcome += `\n${text}`;
    } else if (page && !step) {
      page.body += page.body ? `\n${text}` : text;
    } else if (text && !text.startsWith('#')) {
      throw new Error(`${file}:${line}: unexpected line`);
    }
  }
  return cases;
}

export function loadCases(folder: string): Case[] {
  return readdirSync(folder)
    .filter(name => name.endsWith('.cases'))
    .sort()
    .flatMap(name => parseFile(join(folder, name)));
}

/** Rewrites the result lines of the steps that have run, and nothing else. */
export function saveOutcomes(cases: Case[]): void {
  for (const file of new Set(cases.map(each => each.file))) {
    const lines = readFileSync(file, 'utf8').split('\n');
    const steps = cases.filter(each => each.file === file).flatMap(each => each.steps);
    // From the end, so that the line numbers of the rest stay true.
    for (const { got, wanted, lastLine } of steps.reverse()) {
      if (!got) continue;
      if (wanted) lines.splice(wanted.line - 1, wanted.outcome.split('\n').length, got);
      else lines.splice(lastLine, 0, got);
    }
    writeFileSync(file, lines.join('\n'));
  }
}
