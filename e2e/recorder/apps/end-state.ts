// Reads the end state of a recording or a replay from the app's server.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

/** For a save that is still on its way after the last step. */
const GRACE_MS = 5000;

/** What the server has for the browser context with these cookies, as JSON, or null if that is as intended. */
export async function wrongState(
  origin: string,
  cookies: { name: string; value: string }[],
  intended: object,
): Promise<string | null> {
  const headers = { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') };
  for (const end = Date.now() + GRACE_MS; ; await sleep(100)) {
    const state: unknown = await (await fetch(`${origin}/state`, { headers })).json();
    if (isDeepStrictEqual(state, intended)) return null;
    if (Date.now() > end) return JSON.stringify(state);
  }
}
