// One client's connection to Playwright's server, with the means to send a message and keep its reply.

import type { Dispatcher, DispatcherConnection, Message, Params, Reply, ServerEvent } from './internals';

/** Beyond any that a client will reach. */
let lastOwnId = 1_000_000_000;

export class Wire {
  readonly #pending = new Map<Message['id'], (reply: Reply) => void>();
  readonly #toClient: DispatcherConnection['onmessage'];

  constructor(
    private readonly connection: DispatcherConnection,
    private readonly dispatch: DispatcherConnection['dispatch'],
    onEvent: (event: ServerEvent) => void,
  ) {
    this.#toClient = connection.onmessage;
    connection.onmessage = message => {
      if (message.id === undefined) onEvent(message);
      const keep = message.id !== undefined && this.#pending.get(message.id);
      if (!keep) return this.#toClient(message);
      this.#pending.delete(message.id);
      keep(message);
    };
  }

  find(guid: unknown): Dispatcher | undefined {
    return (this.connection._dispatcherByGuid ?? this.connection._dispatchers)?.get(String(guid));
  }

  /** Its reply goes straight to the client. */
  pass(message: Message): void {
    void this.dispatch.call(this.connection, message);
  }

  send(message: Message): Promise<Reply> {
    const reply = new Promise<Reply>(resolve => this.#pending.set(message.id, resolve));
    this.pass(message);
    return reply;
  }

  /** Undefined where this version cannot abort a call. */
  aborterOf({ id, guid }: Message): (() => void) | undefined {
    if (!this.connection._activeProgressControllers) return undefined;
    return () =>
      this.pass({ id: this.newId(id), guid, method: '__abort__', params: { id, reason: 'Paused in Footlight' } });
  }

  /** An id for a message that the client has not sent, of the kind that this version takes. */
  newId(like: Message['id']): Message['id'] {
    return typeof like === 'number' ? ++lastOwnId : `${like}-${++lastOwnId}`;
  }

  sendOwn(beside: Message, guid: string, method: string, params: Params): Promise<Reply> {
    return this.send({ id: this.newId(beside.id), guid, method, params, metadata: { internal: true } });
  }

  tell(message: Reply | ServerEvent): void {
    this.#toClient(message);
  }
}
