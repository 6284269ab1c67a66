// `context.tracing`. The host keeps one trace for the whole session, so one context at a time may record.
import { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { notSupported } from '../core/errors';
import { act, notify } from '../core/host';
import { boolean, pick, string, type Options } from '../core/validate';
import type { BrowserContext } from './browser-context';
import { Disposable } from './disposable';

/** The one that has a chunk under way. */
let recording: Tracing | undefined;

export class Tracing extends ApiObject {
  readonly #context: BrowserContext;
  #isStarted = false;

  constructor(context: BrowserContext) {
    super();
    this.#context = context;
  }

  get _api(): string {
    return 'tracing';
  }

  override _code(): string {
    return `${this.#context._code()}.tracing`;
  }

  /** For a context that closes, or is lent again as a new one. */
  _discard(): void {
    this.#isStarted = false;
    if (recording !== this) return;
    recording = undefined;
    notify('stopTracing', {});
  }

  async start(options?: Options): Promise<Disposable> {
    pick('tracing.start', options, { live: boolean, name: string, screenshots: boolean, title: string });
    if (this.#isStarted) throw new Error('tracing.start: Tracing has been already started');
    await this.#startRecording('start', options);
    return acted(new Disposable(() => this.stop()));
  }

  async startChunk(options?: Options): Promise<Disposable> {
    pick('tracing.startChunk', options, { name: string, title: string });
    if (!this.#isStarted) throw new Error('tracing.startChunk: Must start tracing before starting a new chunk');
    await this.#startRecording('startChunk', options);
    return acted(new Disposable(() => this.stopChunk()));
  }

  async stopChunk(options?: Options): Promise<void> {
    return this.#stopRecording('stopChunk', options);
  }

  async stop(options?: Options): Promise<void> {
    this.#isStarted = false;
    return this.#stopRecording('stop', options);
  }

  /** The host's trace has no groups, so the calls inside are listed by themselves. */
  async group(name: unknown): Promise<Disposable> {
    string(name, 'tracing.group: name');
    return acted(new Disposable(() => this.groupEnd()));
  }

  async groupEnd(): Promise<void> {
    return acted();
  }

  #startRecording(method: string, options: Options): Promise<void> {
    if (recording && recording !== this && !recording.#context.isClosed()) {
      throw notSupported('Tracing two contexts at once', "The first one's trace has the calls of both.");
    }
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    recording = this;
    this.#isStarted = true;
    return act(this._site(method, options), 'startTracing', {});
  }

  async #stopRecording(method: string, options: Options): Promise<void> {
    const site = this._site(method, options);
    const { path } = pick(site.api, options, { path: string });
    if (recording !== this) {
      if (path) throw new Error(`${site.api}: Must start tracing before stopping`);
      return acted();
    }
    recording = undefined;
    return act(site, 'stopTracing', { path: path || undefined });
  }
}
