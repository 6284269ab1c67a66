// What the tests of the agent methods share: a client in a session of its own, and a console that watches.
import assert from 'node:assert/strict';
import { type Client, connect, FootlightError } from '../../clients/typescript/src';
import type { LogEntry } from '../../clients/typescript/src/generated';
import type { Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import { connect as connectPlainly, type ServerEvent } from '../support/product';

/** For what is expected never to come. */
export const BRIEFLY = { timeoutMs: 200 };

/** At `url`, which is also its base URL. */
export async function openAgent(owner: Owner, serverUrl: string, url: string): Promise<Client> {
  const agent = await connect(serverUrl, { session: 'fresh', baseUrl: url });
  owner.after(() => agent.close());
  // A busy machine must not fail what is expected to work.
  await agent.setConfig({ timeoutMs: 30_000 });
  await agent.navigate(url);
  return agent;
}

/** The value of `script` in the page's own world. */
export async function inPage<Value>(agent: Client, script: string): Promise<Value> {
  return (await agent.execute(`page.evaluate(${JSON.stringify(script)})`, { timeoutMs: 30_000 })).value as Value;
}

export async function failure(request: Promise<unknown>, code: string): Promise<FootlightError> {
  const answer = await request.catch((error: unknown) => error);
  assert.ok(answer instanceof FootlightError, `expected ${code}, got ${JSON.stringify(answer)}`);
  assert.equal(answer.code, code, answer.message);
  return answer;
}

/** What a person's console hears of a session. */
export async function watchSession(owner: Owner, serverUrl: string, sessionId?: string) {
  const events: ServerEvent[] = [];
  const client = await connectPlainly(serverUrl, { onEvent: event => events.push(event) });
  owner.after(client.stop);
  const call = <Result>(method: string, params?: object) => client.call<Result>(method, { sessionId, ...params });
  await call('watch');

  function log(): LogEntry[] {
    const entries = new Map<number, LogEntry>();
    for (const { params } of events.filter(({ method }) => method === 'callLog')) {
      if (params.reset) entries.clear();
      for (const entry of params.entries as LogEntry[]) entries.set(entry.id, entry);
    }
    return [...entries.values()];
  }

  let lastQuestion: number | undefined;
  /** Waits for the next question, answers it, and gives its text. */
  async function answer(approve: boolean): Promise<string> {
    const latest = () => events.findLast(({ method }) => method === 'goal')?.params.question;
    const question = await eventually('question', () => {
      const asked = latest() as { id: number; text: string } | undefined;
      return asked?.id !== lastQuestion ? asked : undefined;
    });
    lastQuestion = question.id;
    await call('answerGoal', { approve });
    return question.text;
  }

  const logged = (matches: (entry: LogEntry) => unknown) =>
    eventually(`entry of the call log with ${matches}`, () => log().find(matches));
  return { events, call, log, logged, answer };
}
