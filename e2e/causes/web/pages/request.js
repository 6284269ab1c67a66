// How the pages call their API.
/* global console, fetch, location */

/** The answer's JSON. A failure is only logged, as in many apps, and gives undefined. */
export async function request(method, path, body) {
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`/api${path}`, { method, headers, body: body && JSON.stringify(body) });
    if (response.status === 401) location.assign(`/login?next=${location.pathname}`);
    if (response.ok) return await response.json();
  } catch {
    console.warn('A request went wrong');
  }
  return undefined;
}
