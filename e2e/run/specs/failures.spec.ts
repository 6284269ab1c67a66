// What runs after a failure, and what each failure says.
/* eslint-disable no-empty-pattern -- Playwright reads the fixtures from the pattern. */
import { expect, test as base } from '@playwright/test';
import { never, tracer } from './support/trace';

const { log, traced } = tracer('failures');
const test = base.extend({
  shared: [traced('shared'), { scope: 'worker', auto: true }],
  own: traced('own'),
  stuck: [async ({}, use) => use(await never()), { timeout: 50 }],
});
const raise = (message: string) => () => {
  throw new Error(message);
};

test.afterEach(({}, { status, errors }) => {
  log('afterEach', status, errors[0]?.message?.replace(/^Error: |\p{Cc}\[\d+m/gu, '').slice(0, 40));
});
test.afterAll(() => log('file afterAll'));

test.describe('beforeAll throws', () => {
  test.beforeAll(raise('beforeAll'));
  test.beforeAll(() => log('second beforeAll'));
  test.afterAll(() => log('afterAll'));
  test('one', () => log('never'));
  test('two', () => log('never'));
});

test.describe('beforeEach and afterEach throw', () => {
  test.beforeEach(raise('beforeEach'));
  test.beforeEach(({ own }) => log('second beforeEach', own));
  test.afterEach(raise('afterEach'));
  test('one', () => log('never'));
});

test.describe('afterAll throws', () => {
  test.afterAll(raise('afterAll'));
  test('one', () => log('body'));
});

test.describe.serial('in series', () => {
  test.describe.configure({ retries: 1 });
  test('one', ({}, { retry }) => log('one', retry));
  test('two', ({}, { retry }) => (retry ? log('two') : raise('first try')()));
  test('three', ({}, { retry }) => log('three', retry));
});

test('times out although it is expected to fail', async ({ own }) => {
  test.fail();
  log(own);
  test.setTimeout(50);
  await never();
});

test('has a fixture that times out', ({ own, stuck }) => log('never', own, stuck));

test.fail('passes unexpectedly', () => log('body'));

test('leaves a rejection unhandled', async () => {
  void Promise.reject(new Error('unhandled'));
  await never();
});

test.fail('goes on after a soft assertion', ({}, info) => {
  expect.soft(1, 'A message that is the same under both runners').toBe(2);
  log(info.status, info.errors.length);
});
