// Real front ends from npm, as pages for `serveSite`. They load nothing from the network.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { SitePage } from '../support/site';

/** A page in a certain state. */
export interface Scene {
  name: string;
  path: string;
  /** Playwright code that brings the loaded page to that state, and waits for it. */
  setUp: string;
}

const SWAGGER_OPERATION = `await page.getByText('Lend a book').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByRole('button', { name: 'Execute' }).waitFor();`;

export const FRONT_ENDS: Scene[] = [
  { name: 'Swagger UI', path: '/swagger', setUp: SWAGGER_OPERATION },
  {
    name: 'Swagger UI, authorizing',
    path: '/swagger',
    setUp: `await page.getByRole('button', { name: 'Authorize' }).click();
      await page.getByText('Available authorizations').waitFor();`,
  },
  { name: 'Bootstrap', path: '/bootstrap', setUp: `await page.getByRole('button', { name: 'Account' }).click();` },
  {
    name: 'Bootstrap, modal',
    path: '/bootstrap',
    setUp: `await page.getByRole('button', { name: 'Invite a colleague' }).click();
      await page.getByRole('dialog').waitFor();`,
  },
  { name: 'Material UI', path: '/mui', setUp: `await page.getByRole('table').waitFor();` },
  {
    name: 'Material UI, dialog',
    path: '/mui',
    setUp: `await page.getByRole('button', { name: 'New project' }).click();
      await page.getByRole('dialog').waitFor();`,
  },
];

const local = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const installed = createRequire(import.meta.url).resolve;

const FILES = {
  '/swagger': local('swagger.html'),
  '/swagger/library.json': local('library.json'),
  '/swagger/ui.js': installed('swagger-ui-dist/swagger-ui-bundle.js'),
  '/swagger/ui.css': installed('swagger-ui-dist/swagger-ui.css'),
  '/bootstrap': local('bootstrap.html'),
  '/bootstrap/ui.js': installed('bootstrap/dist/js/bootstrap.bundle.min.js'),
  '/bootstrap/ui.css': installed('bootstrap/dist/css/bootstrap.min.css'),
};

export async function frontEndPages(): Promise<Record<string, SitePage>> {
  const { outputFiles } = await build({
    entryPoints: [local('mui.jsx')],
    bundle: true,
    minify: true,
    write: false,
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    logLevel: 'error',
  });
  const pages: Record<string, SitePage> = {
    '/mui': { body: '<title>Projects</title><div id="root"></div><script src="/mui/app.js"></script>' },
    '/mui/app.js': { body: outputFiles.map(file => file.text).join('') },
  };
  for (const [path, file] of Object.entries(FILES))
    pages[path] = { body: await readFile(file, 'utf8'), doctype: false };
  return pages;
}
