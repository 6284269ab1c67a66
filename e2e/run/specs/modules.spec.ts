// Imports of the project's own files and of Node's path and url.
/* eslint-disable @typescript-eslint/no-require-imports */
import { devices, test } from '@playwright/test';
import path, { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'url';
import * as everything from '@support/index';
import Greeter, { count, increase, Level, type Named } from './support/greeter.js';
import legacy from './support/legacy';
import users from './support/users.json';
import { tracer } from './support/trace';

const { log } = tracer('modules');

for (const user of users satisfies Named[]) test(`greets ${user.name}`, () => log(new Greeter(user).greet()));

test('has live bindings, re-exports and CommonJS', () => {
  increase();
  log(count, everything.count, Level.High, Object.keys(everything).sort(), legacy.twice(2));
  log(path.basename(require('./support/legacy').file), process.env.SET_BY_CONFIG, process.env.TEST_PARALLEL_INDEX);
});

test('has path and url', () => {
  const samples = ['', '.', '/', 'a/b.c.d', '/a//b/../c/', '../../x', '.rc', 'a/..'];
  for (const sample of samples) {
    log(path.normalize(sample), path.dirname(sample), path.basename(sample), path.extname(sample));
    log(join('/r/s', sample), path.resolve('/r/s', sample), path.relative('/r/t', path.resolve('/r', sample)));
  }
  log(path.relative(process.cwd(), __filename), fileURLToPath(pathToFileURL('/a b/#c%.ts')), process.platform);
});

test('has the browser of each device', () => {
  log(
    Object.entries(devices)
      .map(([name, { defaultBrowserType }]) => `${name}: ${defaultBrowserType}`)
      .sort(),
  );
});
