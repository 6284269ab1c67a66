// A user's script: `node tour.mjs ADDRESS SHOP PLAYGROUND`. It is compiled against the installed package.
import assert from 'node:assert/strict';
import { connect, FootlightError, type PageError, quote } from 'footlight-client';

const [address, shop, playground] = process.argv.slice(2) as [string, string, string];
const token = process.env.TOKEN;
const AWKWARD = `Say "hi" & 'bye' | [x] \\`;

await assert.rejects(connect(address, { token: 'guess' }), { code: 'CONNECTION_FAILED', message: /token/ });
await assert.rejects(connect(address, { token, session: { id: 'gone' } }), { code: 'INVALID_REQUEST' });

const app = await connect(address, { token, session: 'fresh', baseUrl: shop });
await app.setConfig({ timeoutMs: 30_000, viewport: { width: 1000, height: 700 } });
await app.navigate('/');
await app.getByRole('link', { name: 'log in' }).tap();
await app.waitForRoute('/login');
await app.getByRole('textbox', { name: 'Username' }).fill('demo');
await app.enterText('label="Password"', 'footlight');
await app.getByRole('button', { name: 'Sign in', exact: true }).tap();
await app.getByRole('button', { name: 'Sign in' }).waitForGone();
await app.waitForText('Hello, demo');

const guest = await connect(`${address}/?token=${token}`, { session: { id: app.sessionId as string } });
assert.equal((await guest.execute<string>(`getByTestId('greeting').innerText()`)).value, 'Hello, demo');
await guest.close();
const person = await connect(address.replace('http://', ''), { token });
assert.ok((await person.getScreenSummary()).elements.some(({ label }) => label === 'Log in'));

await app.navigate(playground);
const button = app.getByRole('button', { name: AWKWARD, exact: true });
assert.equal(await button.text(), AWKWARD);
assert.equal(await app.getByRole('button').nth(1).text(), 'Throw');
await assert.rejects(app.getByRole('button').text(), { code: 'STRICT_MODE_VIOLATION' });
assert.equal((await app.tap(`text=${quote(AWKWARD)}`)).dialog?.type, 'prompt');
await app.answerDialog(true, { text: AWKWARD });
assert.equal(await app.getByRole('status').text(), AWKWARD);

let hear: (error: PageError) => void;
const streamed = new Promise<PageError>(resolve => (hear = resolve));
const unsubscribe = await app.subscribeErrors(error => hear(error));
await app.tap('text=Throw');
assert.match((await streamed).message, /Boom/);
await unsubscribe();
const error = await app.tap('text="open').catch((error: unknown) => error);
assert.ok(error instanceof FootlightError);
assert.deepEqual([error.code, error.details.column], ['INVALID_SELECTOR', 6]);
// @ts-expect-error The declarations know the directions.
await assert.rejects(app.scroll('sideways'), { code: 'INVALID_REQUEST' });

await app.close();
await assert.rejects(app.getErrors(), { code: 'CONNECTION_CLOSED' });
assert.ok(!JSON.stringify(await person.call('listSessions')).includes(app.sessionId as string));

const pending = assert.rejects(person.waitForText('Never', { timeoutMs: 0 }), { code: 'CONNECTION_CLOSED' });
console.log('Waiting for the server to go');
await pending;
