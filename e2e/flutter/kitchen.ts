// Opens the Flutter app in a session of the product.
import { Console, type Owner, startServer } from '../server/harness';
import { type App, type RENDERERS, startApp } from './app';

/** A busy machine must only slow a test down. */
export const PATIENCE = ['--timeout', '45000'];

export interface Kitchen {
  app: App;
  console: Console;
}

/** The page has been opened, and Flutter has not drawn yet. */
export async function openKitchen(
  owner: Owner,
  renderer: keyof typeof RENDERERS,
  args: string[] = [],
): Promise<Kitchen> {
  const app = await startApp(owner, renderer);
  const { client } = await startServer(owner, [...PATIENCE, '--base-url', app.url, ...args]);
  const console = new Console(client);
  await console.run(`await page.goto('/')`);
  return { app, console };
}
