// Installs the pages' libraries and bundles the pages, both on first use, in the tools folder.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';

const TOOLS = process.env.FOOTLIGHT_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'footlight');
const PAGES = fileURLToPath(new URL('pages', import.meta.url));
const ENTRIES = ['antd.jsx', 'grid.js', 'quill.js'];
const LIBRARIES = {
  'ag-grid-community': '36.3.0',
  antd: '6.7.5',
  quill: '2.0.3',
  react: '19.3.1',
  'react-dom': '19.3.1',
};

/** The folder that `make` has filled for these inputs. It is made aside, so that half of one is never used. */
async function cached(name: string, inputs: unknown, make: (folder: string) => Promise<unknown>): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
  const folder = join(TOOLS, `${name}-${hash.slice(0, 12)}`);
  if (existsSync(folder)) return folder;
  await mkdir(TOOLS, { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await make(draft);
    await rename(draft, folder);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

async function install(folder: string): Promise<void> {
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: LIBRARIES }));
  await promisify(execFile)('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
}

async function filesIn(folder: string): Promise<[string, string][]> {
  const names = (await readdir(folder)).sort();
  return Promise.all(names.map(async name => [name, await readFile(join(folder, name), 'utf8')]));
}

/** The text of each bundle, by its file's name. */
export async function bundles(): Promise<Map<string, string>> {
  const libraries = await cached('causes-libraries', LIBRARIES, install);
  const folder = await cached('causes-bundles', [LIBRARIES, await filesIn(PAGES)], outdir =>
    build({
      entryPoints: ENTRIES.map(name => join(PAGES, name)),
      outdir,
      bundle: true,
      minify: true,
      jsx: 'automatic',
      // An alias resolves from the working folder, so the repository's own React stays out.
      absWorkingDir: libraries,
      alias: Object.fromEntries(Object.keys(LIBRARIES).map(name => [name, name])),
      logLevel: 'error',
    }),
  );
  return new Map(await filesIn(folder));
}
