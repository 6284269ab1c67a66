// Records one flow, and exports it as it is.
import assert from 'node:assert/strict';
import type { TestView } from '../../../clients/typescript/src/generated';
import type { Step } from '../person';
import { wrongState } from './end-state';
import type { Flow } from './flows/flow';
import { User } from './user';

export interface Recording {
  flow: Flow;
  origin: string;
  steps: Step[];
  /** For @playwright/test. */
  spec: string;
  verified?: Verified;
}

export interface Verified {
  summary: string;
  /** For each step that failed in a run, or is said to have had another effect. */
  alarms: string[];
}

async function verify({ console: { client, sessionId } }: User): Promise<Verified> {
  await client.call('verifyTest', { sessionId });
  const { summary, steps } = await client.call<TestView>('getTest', { sessionId });
  const alarms = steps.flatMap(({ description, otherEffect, verdict, error }) => {
    if (otherEffect) return `${description}: ${otherEffect}`;
    return verdict && verdict.passed < verdict.reached
      ? `${description}: passed ${verdict.passed} of ${verdict.reached}. ${error?.message.split('\n')[0] ?? ''}`
      : [];
  });
  return { summary: summary ?? '', alarms };
}

/** Rejects if the flow itself does not do what it intends. */
export async function record(flow: Flow, serverUrl: string, origin: string, verifies: boolean): Promise<Recording> {
  const cleanUps: (() => unknown)[] = [];
  try {
    const user = await User.open({ after: cleanUp => void cleanUps.push(cleanUp) }, serverUrl, origin, flow.path);
    const steps = await user.record(async () => {
      await flow.act(user);
      const cookies = (await user.console.value('await context.cookies()')) as { name: string; value: string }[];
      const state = await wrongState(origin, cookies, flow.intended);
      assert.ok(!state, `the recording itself ended with ${state}`);
    });
    const { text: spec } = (await user.console.call('exportTest', { to: 'ts' })) as { text: string };
    return { flow, origin, steps, spec, verified: verifies ? await verify(user) : undefined };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
