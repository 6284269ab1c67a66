// Playwright's Response: the answer to a page's request.
import { ApiObject } from '../../core/api-object';
import type { Timeouts } from '../../core/timeouts';
import { call, type EventOf } from '../../core/host';
import type { Header } from '../../generated';
import { Buffer } from '../../globals/buffer';
import type { Frame } from '../frame';
import { copyHeaders, headersToObject, headerValue, headerValues } from './headers';
import type { Request } from './request';

export class Response extends ApiObject {
  readonly #request: Request;
  readonly #facts: EventOf<'response'>;

  constructor(request: Request, facts: EventOf<'response'>) {
    super();
    this.#request = request;
    this.#facts = facts;
  }

  get _api(): string {
    return 'response';
  }

  override get _timeouts(): Timeouts {
    return this.#request._timeouts;
  }

  override _summary(): unknown {
    return { status: this.status(), statusText: this.statusText(), url: this.url() };
  }

  request(): Request {
    return this.#request;
  }

  frame(): Frame {
    return this.#request.frame();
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

  /** A response for a `file:` URL may have the status 0. */
  ok(): boolean {
    return this.status() === 0 || (this.status() >= 200 && this.status() <= 299);
  }

  fromServiceWorker(): boolean {
    return this.#facts.fromServiceWorker;
  }

  async httpVersion(): Promise<string> {
    return this.#facts.httpVersion;
  }

  async serverAddr(): Promise<unknown> {
    return this.#facts.serverAddr;
  }

  async securityDetails(): Promise<unknown> {
    return this.#facts.securityDetails;
  }

  /** Unlike `allHeaders`, it has each value of a repeated header on its own line. */
  headers(): Record<string, string> {
    return headersToObject(this.#facts.headers, '\n');
  }

  #rawHeaders(method: string): Promise<Header[]> {
    const site = { ...this._timedSite(method, []), title: undefined };
    return call(site, 'rawHeaders', { request: this.#request._id, of: 'response' });
  }

  async allHeaders(): Promise<Record<string, string>> {
    return headersToObject(await this.#rawHeaders('allHeaders'));
  }

  async headersArray(): Promise<Header[]> {
    return copyHeaders(await this.#rawHeaders('headersArray'));
  }

  async headerValue(name: unknown): Promise<string | null> {
    return headerValue(await this.#rawHeaders('headerValue'), name);
  }

  async headerValues(name: unknown): Promise<string[]> {
    return headerValues(await this.#rawHeaders('headerValues'), name);
  }

  async finished(): Promise<Error | null> {
    await this.#request._until(this._site('finished'), 'the response to finish', () => this.#request._isOver);
    return this.#request._errorText === undefined ? null : new Error(this.#request._errorText);
  }

  async #body(method: string): Promise<Buffer> {
    const site = this._timedSite(method, []);
    if (this.status() >= 300 && this.status() <= 399) {
      throw new Error(`${site.api}: Response body is unavailable for redirect responses`);
    }
    return Buffer.from(await call(site, 'responseBody', { request: this.#request._id }));
  }

  body(): Promise<Buffer> {
    return this.#body('body');
  }

  async text(): Promise<string> {
    return (await this.#body('text')).toString();
  }

  async json(): Promise<unknown> {
    return JSON.parse((await this.#body('json')).toString());
  }
}
