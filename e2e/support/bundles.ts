// Installs third-party libraries and bundles pages that use them, both on first use, in the tools folder.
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

/** Each package's version, by its name. */
type Libraries = Record<string, string>;

export const WIDGET_LIBRARIES: Libraries = {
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

async function install(dependencies: Libraries, folder: string): Promise<void> {
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }));
  await promisify(execFile)('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
}

async function filesIn(folder: string): Promise<[string, string][]> {
  const names = (await readdir(folder)).sort();
  return Promise.all(names.map(async name => [name, await readFile(join(folder, name), 'utf8')]));
}

/** The text of each bundle, by its file's name. `entries` are files of the folder `pages`. */
export async function bundles(pages: URL, entries: string[], libraries: Libraries): Promise<Map<string, string>> {
  const sources = fileURLToPath(pages);
  const installed = await cached('page-libraries', libraries, folder => install(libraries, folder));
  const folder = await cached('page-bundles', [libraries, entries, await filesIn(sources)], outdir =>
    build({
      entryPoints: entries.map(name => join(sources, name)),
      outdir,
      bundle: true,
      minify: true,
      jsx: 'automatic',
      loader: { '.ttf': 'dataurl' },
      // An alias resolves from the working folder, so the repository's own React stays out.
      absWorkingDir: installed,
      alias: Object.fromEntries(Object.keys(libraries).map(name => [name, name])),
      logLevel: 'error',
    }),
  );
  return new Map(await filesIn(folder));
}
