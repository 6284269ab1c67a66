// The turns that tests script a mock model with, and ways to read what it was told.
import assert from 'node:assert/strict';
import type { MockModel, Turn } from './mocks/server';
import type { Answer, Prompt } from './mocks/wire';

export const call = (name: string, input: object | string = {}, rest?: Answer): Answer => ({
  calls: [{ name, input }],
  ...rest,
});
export const done = (result = 'Finished') => call('done', { result });
export const giveUp = call('give_up', { reason: 'It cannot be done' });
export const press = (name: string, rest?: Answer) => call('browser_click', { role: 'button', name }, rest);
export const follow = (name: string) => call('browser_click', { role: 'link', name });

export const observationsIn = ({ inputs }: Prompt) =>
  inputs.flatMap(({ text }) => text.match(/<page>[^]*?<\/page>/g) ?? []);

/** The reference of the element that the last observation shows as `line`, such as `button "Add"`. */
export function referenceOf(prompt: Prompt, line: string): string {
  const observation = observationsIn(prompt).at(-1) ?? '';
  const reference = /^ \[(\w+)\]/.exec(observation.split(line)[1] ?? '')?.[1];
  assert.ok(reference, `${line} is not in the observation:\n${observation}`);
  return reference;
}

/** Calls a tool on an element by its reference. */
export function callOn(line: string, name: string, input: object = {}, rest?: Answer): Turn {
  return prompt => call(name, { ref: referenceOf(prompt, line), ...input }, rest);
}

/** What was new in the model's request `index`: the results of its last calls, without the observation. */
export function toldAt({ exchanges }: MockModel, index: number): string {
  const resultsAt = (at: number) => exchanges[at]?.prompt.inputs.filter(input => input.from === 'tool') ?? [];
  const fresh = resultsAt(index).slice(resultsAt(index - 1).length);
  return fresh.map(({ text }) => text.replace(/<page>[^]*<\/page>/, '')).join('\n');
}

/** A turn that waits: `reached` settles when the model is asked, and the answer goes out after `release`. */
export function heldBack(turn: Answer) {
  let release = () => {};
  let reach = () => {};
  const released = new Promise<void>(resolve => (release = resolve));
  const reached = new Promise<void>(resolve => (reach = resolve));
  const afterText = () => (reach(), released);
  return { turn: { ...turn, afterText }, reached, release };
}
