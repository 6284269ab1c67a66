// Options, overriding and merging of fixtures.
/* eslint-disable no-empty-pattern -- Playwright reads the fixtures from the pattern. */
import { mergeTests, test as base } from '@playwright/test';
import { tracer } from './support/trace';

const { log, traced } = tracer('fixtures');
const coloured = base.extend({
  colour: ['default', { option: true }],
  size: ['default', { option: true }],
  label: async ({ colour, size }, use) => use(`${colour}, ${size}`),
});
const wrapped = coloured.extend({
  label: async ({ label }, use) => {
    await use(`[${label}]`);
    log('unwrap');
  },
  baseURL: async ({ baseURL }, use) => use(`${baseURL}/sub/`),
});
const counted = base.extend({
  first: traced('first'),
  second: async ({ first }, use) => {
    log('set up second after', first);
    await use('second');
    log('tear down second');
  },
  worker: [async ({}, use, info) => use(`${info.parallelIndex} ${info.project.name}`), { scope: 'worker' }],
});
const test = mergeTests(wrapped, counted);

test.beforeEach(({ label }) => log(label));

test('are set up by need', ({ second, first, worker, baseURL }) =>
  log(second, first, worker, baseURL.endsWith('/sub/')));

test('have the built-in options', ({ viewport, locale, isMobile, actionTimeout, testIdAttribute, storageState }) => {
  log(viewport, locale, isMobile, actionTimeout, testIdAttribute, storageState);
});

test.describe('with options', () => {
  test.use({ colour: 'red', size: async ({ first }, use) => use(`after ${first}`) });
  test('set', () => log('body'));

  test.describe(() => {
    test.use({ colour: undefined });
    test('set back', () => log('body'));
  });
});

test.describe.parallel('in parallel', () => {
  test.beforeAll(() => log('beforeAll, once for each worker'));
  test('one', () => log('one'));
  test('two', () => log('two'));
});
