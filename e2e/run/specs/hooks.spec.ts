// The order of hooks and fixtures, and the marks that skip tests or expect them to fail.
/* eslint-disable no-empty-pattern -- Playwright reads the fixtures from the pattern. */
import { expect, test as base } from '@playwright/test';
import { tracer } from './support/trace';

const { log, traced } = tracer('hooks');
const test = base.extend({
  automatic: [traced('automatic'), { auto: true }],
  automaticWorker: [traced('automaticWorker'), { auto: true, scope: 'worker' }],
  shared: [traced('shared'), { scope: 'worker' }],
  own: traced('own'),
});

test.beforeAll(({}, info) => log('file beforeAll', info.title));
test.beforeEach(({}, info) => log('file beforeEach', info.title));
test.afterEach(({}, info) => log('file afterEach', info.status, info.expectedStatus));
test.afterAll(() => log('file afterAll'));

test.describe('group', { tag: '@outer' }, () => {
  test.beforeAll(({ own, shared }) => log('first beforeAll', own, shared));
  test.beforeAll('titled', ({ own }) => log('second beforeAll', own));
  test.beforeEach(({ own }) => log('beforeEach', own));
  test.afterEach(() => log('first afterEach'));
  test.afterEach(() => log('second afterEach'));
  test.afterAll(({ own }) => log('afterAll', own));

  test('knows itself @inline', { tag: '@own' }, ({ shared }, info) => {
    log(shared, info.titlePath, info.tags, info.line, info.timeout, info.retry, info.project.name);
    log(info.outputPath('a', 'b.txt').replace(process.cwd(), ''), info.file.replace(process.cwd(), ''));
  });
  test('skips itself', () => {
    test.skip(false, 'not yet');
    log('goes on');
    test.skip(true, 'now');
    log('never');
  });
  test.skip('is skipped last', () => log('never'));
});

test.describe('a condition on a worker fixture', () => {
  test.skip(({ browserName }) => (log('decides once'), browserName === 'chromium'));
  test.beforeAll(() => log('never'));
  test.afterAll(() => log('afterAll'));
  test('one', () => log('never'));
  test('two', () => log('never'));
});

test.describe('a condition on a test fixture', () => {
  test.fixme(({ own }) => (log('decides each time'), own === 'own'));
  test.beforeAll(() => log('beforeAll'));
  test('one', () => log('never'));
  test('two', () => log('never'));
});

test.describe('a skip in beforeAll', () => {
  test.beforeAll(() => test.skip());
  test.beforeAll(() => log('never'));
  test('one', () => log('never'));
  test('two', () => log('never'));
});

test.describe('a skip in beforeEach', () => {
  test.beforeEach(() => test.skip());
  test.beforeEach(() => log('never'));
  test('one', () => log('never'));
});

test.describe.skip('a skipped group', () => {
  test.beforeAll(() => log('never'));
  test('one', () => log('never'));
});

test.describe('time-outs', () => {
  test.describe.configure({ timeout: 15_000 });
  test('are changed', ({}, info) => {
    log(info.timeout);
    test.slow();
    test.slow();
    log(info.timeout);
    test.setTimeout(12_345);
    log(info.timeout);
  });
});

test.fail('is expected to fail', () => expect(1).toBe(2));

test('has steps', async () => {
  const inner = () => test.step('inner', step => (log(step.titlePath.slice(-2)), 7));
  log(await test.step('outer', inner));
  await test.step('skipped inside', step => (step.skip(), log('never')));
  await test.step.skip('skipped', () => log('never'));
});
