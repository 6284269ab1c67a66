// A person at the live view: everything reaches the page through `sendInput`, `answerPrompt` and `browse`.
import assert from 'node:assert/strict';
import { Console, type Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import { connect } from '../support/product';

export interface Step {
  description: string;
  code: string;
}

export interface Point {
  x: number;
  y: number;
}

/** A CSS selector, or code for a locator such as `getByRole('button')`; with a point in it if not its middle. */
export type Place = string | [string, Point];

interface Prompt {
  id: number;
  options?: { label: string }[];
}

interface View {
  prompt?: Prompt | null;
  tabs: { id: number }[];
}

interface ClickOptions {
  button?: 'left' | 'middle' | 'right';
  count?: number;
  holding?: string;
}

const WAY_POINTS = 4;

export const locatorOf = (text: string) =>
  /^(getBy|locator\(|frameLocator\(|context\.)/.test(text) ? text : `locator(${JSON.stringify(text)})`;

/** The steps' code, a line at a time, without `await page.` and the semicolon. */
export const linesOf = (steps: Step[]) =>
  steps.flatMap(step => step.code.split('\n')).map(line => line.replace(/^(await )?(page\.)?|;$/g, ''));

/** A busy machine must only slow a test down. */
class PatientConsole extends Console {
  override run(code: string) {
    return super.run(code, 30_000);
  }
}

/** The console of a fresh session that shows `path` of `baseUrl`, and its last event of each name. */
export async function sitDown(owner: Owner, serverUrl: string, baseUrl: string, path: string) {
  const events = new Map<string, unknown>();
  const client = await connect(serverUrl, { onEvent: ({ method, params }) => events.set(method, params) });
  const { sessionId } = await client.call<{ sessionId: string }>('createSession', { baseUrl });
  owner.after(() => client.closeSession(sessionId).finally(client.stop));
  const console = new PatientConsole(client, sessionId);
  await console.call('watch');
  await console.run(`await page.goto(${JSON.stringify(path)})`);
  return [console, events] as const;
}

export class Person {
  private pointer: Point = { x: 0, y: 0 };
  private lastAnswered?: number;

  protected constructor(
    readonly console: Console,
    private readonly events: Map<string, unknown>,
  ) {}

  /** Sits down at a fresh session, which shows `path` of `baseUrl`. */
  static async open(owner: Owner, serverUrl: string, baseUrl: string, path: string): Promise<Person> {
    return new Person(...(await sitDown(owner, serverUrl, baseUrl, path)));
  }

  /** The last event of that name. */
  latest<Params>(method: string): Params | undefined {
    return this.events.get(method) as Params | undefined;
  }

  async record(act: (person: Person) => Promise<unknown>): Promise<Step[]> {
    await this.console.call('startRecording');
    await act(this);
    return ((await this.console.call('stopRecording')) as { steps: Step[] }).steps;
  }

  /** Waits until it is on the screen, or has gone. */
  async see(what: string, state: 'visible' | 'detached' = 'visible'): Promise<void> {
    await this.console.run(`await ${locatorOf(what)}.waitFor({ state: '${state}' })`);
  }

  /** Looks with the console, which a recording ignores, and scrolls if need be. */
  async find(place: Place): Promise<Point> {
    const [what, offset] = typeof place === 'string' ? [place] : place;
    const look = `{ const it = ${locatorOf(what)}; await it.scrollIntoViewIfNeeded(); var box = await it.boundingBox() } box`;
    const box = (await this.console.run(look)).value as Point & { width: number; height: number };
    return { x: box.x + (offset?.x ?? box.width / 2), y: box.y + (offset?.y ?? box.height / 2) };
  }

  async send(type: string, params: object = {}): Promise<void> {
    await this.console.call('sendInput', { type, ...params });
  }

  async moveTo(point: Point): Promise<void> {
    await this.send('mouseMove', (this.pointer = point));
  }

  async point(place: Place): Promise<void> {
    await this.moveTo(await this.find(place));
  }

  /** Passes over what lies between. */
  async glideTo({ x, y }: Point, stops = WAY_POINTS): Promise<void> {
    const from = this.pointer;
    for (let stop = 1; stop <= stops; stop++) {
      await this.moveTo({ x: from.x + ((x - from.x) * stop) / stops, y: from.y + ((y - from.y) * stop) / stops });
    }
  }

  async click(place: Place, { button = 'left', count = 1, holding }: ClickOptions = {}): Promise<void> {
    await this.point(place);
    if (holding) await this.send('keyDown', { key: holding });
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      // A finger does not wait for the page to take the press.
      await Promise.all(['mouseDown', 'mouseUp'].map(type => this.send(type, { button, clickCount })));
    }
    if (holding) await this.send('keyUp', { key: holding });
  }

  async drag(from: Place, to: Place): Promise<void> {
    const end = await this.find(to);
    await this.point(from);
    await this.send('mouseDown');
    await this.glideTo(end);
    await this.moveTo(end);
    await this.send('mouseUp');
  }

  /** Each is a key, or keys that are held together such as `Control+a`. */
  async press(...chords: string[]): Promise<void> {
    for (const chord of chords) {
      const keys = chord.split(/\+(?=.)/);
      for (const key of keys) await this.send('keyDown', { key });
      for (const key of keys.reverse()) await this.send('keyUp', { key });
    }
  }

  async type(text: string): Promise<void> {
    await this.press(...Array.from(text, character => (character === '\n' ? 'Enter' : character)));
  }

  async typeInto(place: Place, text: string): Promise<void> {
    await this.click(place);
    await this.type(text);
  }

  /** Answers the next dialog, list or file chooser. */
  async answer(answer: object | ((prompt: Prompt) => object) = {}): Promise<void> {
    const prompt = await eventually('prompt', () => {
      const open = this.latest<View>('view')?.prompt;
      return open?.id !== this.lastAnswered && open ? open : undefined;
    });
    this.lastAnswered = prompt.id;
    const params = typeof answer === 'function' ? answer(prompt) : answer;
    await this.console.call('answerPrompt', { id: prompt.id, accept: true, ...params });
  }

  async choose(select: Place, label: string): Promise<void> {
    await this.click(select);
    await this.answer(({ options = [] }) => {
      const index = options.findIndex(option => option.label === label);
      assert.ok(index >= 0, `the list has no ${label}`);
      return { index };
    });
  }

  async giveFile(name: string, text: string): Promise<void> {
    await this.answer({ files: [{ name, mimeType: 'text/plain', base64: Buffer.from(text).toString('base64') }] });
  }

  async browse(action: string, params: object = {}): Promise<void> {
    await this.console.call('browse', { action, ...params });
  }

  /** Waits for the tab at that index, and brings it into view. */
  async switchTo(index: number): Promise<number> {
    const { id } = await eventually(`tab ${index}`, () => this.latest<View>('view')?.tabs[index]);
    await this.browse('selectTab', { tab: id });
    return id;
  }
}
