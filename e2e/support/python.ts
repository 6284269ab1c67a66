// Python environments for tests, each installed on first use and kept in the tools folder.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

const TOOLS = process.env.FOOTLIGHT_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'footlight');

/** The Python of an environment that has `packages`, each given as `name==version`. */
export async function pythonWith(packages: string[]): Promise<string> {
  const folder = join(TOOLS, packages.join('-').replaceAll('==', '-'));
  const python = join(folder, 'bin', 'python');
  if (existsSync(python)) return python;
  await mkdir(TOOLS, { recursive: true });
  // Made aside, so that an interrupted installation is never taken for a whole one.
  const draft = await mkdtemp(`${folder}-`);
  try {
    await run('python3', ['-m', 'venv', draft]);
    await run(join(draft, 'bin', 'python'), ['-m', 'pip', 'install', '--quiet', ...packages]);
    await rename(draft, folder);
  } catch (cause) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(python))
      throw new Error(`Could not install ${packages.join(', ')}. That needs python3 with venv.`, { cause });
  }
  return python;
}
