// What a flow is, and short ways to say where things are.
import type { User } from '../user';

export interface Flow {
  name: string;
  /** One that starts with /admin/ is Django's. */
  path: string;
  act(user: User): Promise<unknown>;
  /** All that the app's server should then have: the changed rows of the database, or what the page has saved. */
  intended: object;
}

export const role = (kind: string, name: string) => `getByRole('${kind}', { name: '${name}', exact: true })`;
export const button = (name: string) => role('button', name);
export const link = (name: string) => role('link', name);
export const text = (words: string) => `getByText('${words}', { exact: true })`;

const today = new Date();
/** A day that a calendar shows after one click on its arrow, as YYYY-MM-DD. */
export const MID_NEXT_MONTH = new Date(Date.UTC(today.getFullYear(), today.getMonth() + 1, 15))
  .toISOString()
  .slice(0, 10);
