// Starts the Django admin of the `shop` project.
import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { supervise } from '../../support/process';
import { pythonWith } from '../../support/python';
import type { AppServer, DjangoFault } from '../fault';

export interface Django extends AppServer<DjangoFault> {
  /** The cookie of a signed-in superuser. */
  cookie: { name: string; value: string; url: string };
}

/** `env` can name other settings, which build on the shop's. */
export async function startDjango(tracker: string, env: Record<string, string> = {}): Promise<Django> {
  const python = await pythonWith(['django==5.2.20']);
  const data = await mkdtemp(join(tmpdir(), 'footlight-django-'));
  const server = supervise(
    spawn(python, ['-B', '-m', 'shop'], {
      cwd: fileURLToPath(new URL('.', import.meta.url)),
      env: {
        ...process.env,
        DJANGO_SETTINGS_MODULE: 'shop.settings',
        SHOP_DATABASE: join(data, 'shop.sqlite3'),
        SHOP_TRACKER: tracker,
        ...env,
      },
      detached: true,
    }),
  );
  const stop = () => server.stop().then(() => rm(data, { recursive: true, force: true }));
  try {
    const { origin, session }: { origin: string; session: string } = JSON.parse(
      await server.waitForOutput('stdout', /\{.*\}/),
    );
    const reset = async (faults: DjangoFault[]) => {
      const response = await fetch(`${origin}/reset/`, { method: 'POST', body: JSON.stringify(faults) });
      if (!response.ok) throw new Error(`Django was not reset: ${await response.text()}`);
    };
    return { origin, cookie: { name: 'sessionid', value: session, url: origin }, reset, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
