// Runs goals in Footlight with a mock for a model, over the WebSocket or from the command line.
import assert from 'node:assert/strict';
import type { GoalResult, GoalView } from '../../clients/typescript/src/generated';
import { Console, makeFolder, type Owner, runCommand } from '../server/harness';
import { eventually } from '../support/deadline';
import { connect, type ServerEvent } from '../support/product';
import { openai } from './mocks/openai';
import { KEY, type MockModel, startMock, type Turn } from './mocks/server';
import type { Wire } from './mocks/wire';

/** Covers every provider's variables, so that no real key is ever sent. */
export function keysOf(key: string): Record<string, string> {
  return { OPENAI_API_KEY: key, ANTHROPIC_API_KEY: key, GEMINI_API_KEY: key, GOOGLE_API_KEY: key, OLLAMA_API_KEY: '' };
}

export interface Flight {
  url?: string;
  wire?: Wire;
  /** In place of the mock's own. */
  model?: string;
  script: Turn[];
  /** Whether a person is there to be asked. */
  isWatched?: boolean;
}

async function ownMock(owner: Owner, { wire = openai, model = wire.model, script }: Flight) {
  const mock = await startMock(wire, script);
  owner.after(mock.close);
  return { mock, model: `${wire.provider}:${model}` };
}

/** A session of its own, with a mock of its own. */
export class Pilot {
  private constructor(
    readonly session: Console,
    readonly mock: MockModel,
    readonly events: ServerEvent[],
  ) {}

  static async open(owner: Owner, serverUrl: string, flight: Flight): Promise<Pilot> {
    const events: ServerEvent[] = [];
    const client = await connect(serverUrl, { onEvent: event => events.push(event) });
    const session = await Console.open(owner, client, flight.url);
    owner.after(client.stop);
    const { mock, model } = await ownMock(owner, flight);
    await session.call('setModel', { model, url: mock.url });
    if (flight.isWatched) await session.call('watch');
    return new Pilot(session, mock, events);
  }

  /** Whatever the mock made of its requests. */
  attempt(goal = 'Do the task', maxSteps?: number): Promise<GoalResult> {
    return this.session.call('runGoal', { goal, maxSteps }) as Promise<GoalResult>;
  }

  /** Fails if the mock refused a request, or if the goal ends in any other `status`. */
  async run(status = 'done', goal?: string, maxSteps?: number): Promise<GoalResult> {
    const result = await this.attempt(goal, maxSteps);
    assert.deepEqual(this.mock.rejections, []);
    assert.equal(result.status, status, result.summary);
    return result;
  }

  /** What has happened to the page of page.ts. */
  deeds(): Promise<unknown> {
    return this.session.value('page.evaluate("done")');
  }

  asked(times: number): Promise<unknown> {
    return eventually('request to the model', () => this.mock.exchanges.length >= times);
  }

  /** The first event about the goal that `matches`. */
  view(what: string, matches: (view: GoalView) => unknown): Promise<GoalView> {
    const views = () =>
      this.events.filter(({ method }) => method === 'goal').map(({ params }) => params as unknown as GoalView);
    return eventually(what, () => views().find(matches));
  }
}

/** `footlight goal`, in a folder of its own. */
export async function runGoalCommand(
  owner: Owner,
  flight: Flight,
  args: string[] = [],
  env: Record<string, string> = {},
) {
  const { mock, model } = await ownMock(owner, flight);
  const folder = await makeFolder(owner);
  const start = flight.url ? ['--url', flight.url] : [];
  const command = ['goal', '--model', model, '--model-url', mock.url, ...start, ...args, 'Do the task'];
  const result = await runCommand(command, { cwd: folder, env: { ...keysOf(KEY), ...env } });
  return { ...result, output: result.stdout + result.stderr, mock, folder };
}
