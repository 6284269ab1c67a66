// Sends the requests that the manual shows, and holds the real replies and events against those shown with them.
import assert from 'node:assert/strict';
import type { Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import { openSocket } from '../support/product';
import type { Stage } from './stage';

interface Message {
  id?: number | string;
  method?: string;
  error?: { code: string };
}

const kindOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

/** Fields and their types must agree. An empty object or list in the manual stands for any. */
function assertSameShape(real: unknown, shown: unknown, path: string): void {
  assert.equal(kindOf(real), kindOf(shown), `${path} is ${JSON.stringify(real)}`);
  if (typeof shown !== 'object' || !shown || !Object.keys(shown).length) return;
  if (Array.isArray(shown)) return assertSameShape(Object(real)[0], shown[0], `${path}[0]`);
  assert.deepEqual(Object.keys(Object(real)).sort(), Object.keys(shown).sort(), `${path} is ${JSON.stringify(real)}`);
  for (const [name, value] of Object.entries(shown)) assertSameShape(Object(real)[name], value, `${path}.${name}`);
}

/** `text` has a message on each line. */
export async function runExchange(owner: Owner, stage: Stage, text: string): Promise<void> {
  await stage.session();
  const socket = await openSocket(stage.consoleUrl);
  owner.after(() => socket.terminate());
  const heard: Message[] = [];
  socket.on('message', data => heard.push(JSON.parse(String(data))));
  const replyTo = ({ id }: Message) => eventually(`reply to ${id}`, () => heard.findLast(reply => reply.id === id));

  const lines = text.trim().split('\n');
  const messages = lines.map((line): Message => JSON.parse(line));
  for (const [index, message] of messages.entries()) {
    const { id, method, error } = message;
    if (id === undefined) {
      const event = await eventually(`${method} event`, () => heard.find(event => event.method === method));
      assertSameShape(event, message, `${method}`);
    } else if (method) {
      socket.send(stage.confined(JSON.stringify(message)));
      const reply = await replyTo(message);
      const shown = messages.slice(index + 1).find(later => later.id === id);
      assert.equal(reply.error?.code, shown?.error?.code, JSON.stringify(reply));
    } else {
      assertSameShape(await replyTo(message), message, error ? 'the error' : 'the reply');
    }
  }
}
