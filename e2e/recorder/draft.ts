// The session's test, as the Test tab would use it.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestView } from '../../clients/typescript/src/generated';
import { eventually } from '../support/deadline';
import type { Person, Step } from './person';

export async function addStep(person: Person, step: Step): Promise<void> {
  await person.console.call('editTest', { action: 'add', ...step });
}

/** Gives the text of the file. `path` is from `project`, the server's working folder. */
export async function save(person: Person, project: string, path: string): Promise<string> {
  await person.console.call('saveTest', { path });
  return readFile(join(project, path), 'utf8');
}

/** The assertions on offer after the step whose code has `marker`, once there are `count` of them. */
export function offersAfter(person: Person, marker: string, count: number): Promise<Step[]> {
  return eventually(`offer after ${marker}`, () => {
    const offers = person.latest<TestView>('test')?.steps.findLast(step => step.code.includes(marker))?.offers;
    return offers && offers.length >= count ? offers : undefined;
  });
}
