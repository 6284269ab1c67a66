// Playwright's APIResponse: the answer to a request made with `request` or `route.fetch`.
import { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import type { Result } from '../core/host';
import type { Header, Timing } from '../generated';
import { Buffer } from '../globals/buffer';
import { utf8 } from '../globals/encodings';
import { copyHeaders, headersToObject } from './network/headers';

export class APIResponse extends ApiObject {
  readonly _log: string[];
  readonly #facts: Omit<Result<'fetch'>, 'body' | 'log'>;
  #body: Uint8Array | undefined;

  constructor({ body, log, ...facts }: Result<'fetch'>) {
    super();
    this._log = log;
    this.#facts = facts;
    this.#body = body;
  }

  get _api(): string {
    return 'apiResponse';
  }

  override _summary(): unknown {
    return { status: this.status(), statusText: this.statusText(), url: this.url() };
  }

  url(): string {
    return this.#facts.url;
  }

  status(): number {
    return this.#facts.status;
  }

  statusText(): string {
    return this.#facts.statusText;
  }

  ok(): boolean {
    return this.status() >= 200 && this.status() <= 299;
  }

  headers(): Record<string, string> {
    return headersToObject(this.#facts.headers);
  }

  headersArray(): Header[] {
    return copyHeaders(this.#facts.headers);
  }

  timing(): Timing {
    return { ...this.#facts.timing };
  }

  async serverAddr(): Promise<unknown> {
    return this.#facts.serverAddr;
  }

  async securityDetails(): Promise<unknown> {
    return this.#facts.securityDetails;
  }

  #bytes(method: string): Uint8Array {
    if (this.#body === undefined) throw new Error(`apiResponse.${method}: Response has been disposed`);
    return this.#body;
  }

  async body(): Promise<Buffer> {
    return Buffer.from(this.#bytes('body'));
  }

  async text(): Promise<string> {
    return utf8.toText(this.#bytes('text'));
  }

  async json(): Promise<unknown> {
    return JSON.parse(utf8.toText(this.#bytes('json')));
  }

  async dispose(): Promise<void> {
    this.#body = acted();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}
