// Runs Python tests unchanged under real pytest-playwright, which it installs on first use, with the system's Chromium.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findChromium, QUIET_ARGS } from './chromium';
import { pythonWith } from './python';

const run = promisify(execFile);

const PACKAGES = ['playwright==1.66.1', 'pytest-playwright==0.10.0', 'pytest==9.2.0'];
const HANG_MS = 300_000;

const CONFTEST = `
import json
import os
from pathlib import Path

import pytest

failures = {}


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, **json.loads(os.environ["FOOTLIGHT_TEST_LAUNCH"])}


def note(report):
    name = report.nodeid.split("::")[0]
    if name.endswith(".py") and not failures.get(name):
        failures[name] = None if report.passed else report.longreprtext


def pytest_collectreport(report):
    if report.failed:
        note(report)


def pytest_runtest_logreport(report):
    note(report)


def pytest_sessionfinish():
    (Path(__file__).parent / "failures.json").write_text(json.dumps(failures))
`;

/** The Python of an environment that has pytest-playwright. */
export const ensurePython = (): Promise<string> => pythonWith(PACKAGES);

export interface PytestOptions {
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** For pytest, such as `--base-url`. */
  args?: string[];
}

/**
 * Runs the `test_*.py` among `files` (by name) in one browser. The others are there for the tests to read.
 * Gives each test file's failure, or null if it passed.
 */
export async function runPytest(
  files: Record<string, string>,
  { env, args = [] }: PytestOptions = {},
): Promise<Record<string, string | null>> {
  const python = await ensurePython();
  const folder = await mkdtemp(join(tmpdir(), 'footlight-pytest-'));
  const launch = JSON.stringify({ executable_path: findChromium(), args: QUIET_ARGS });
  try {
    for (const [name, text] of Object.entries({ ...files, 'conftest.py': CONFTEST }))
      await writeFile(join(folder, name), text);
    const output = await run(python, ['-m', 'pytest', '--tb=short', '--continue-on-collection-errors', ...args], {
      cwd: folder,
      env: { ...process.env, ...env, FOOTLIGHT_TEST_LAUNCH: launch },
      timeout: HANG_MS,
    }).catch((error: { stdout: string; stderr: string }) => error);
    const failures = JSON.parse(await readFile(join(folder, 'failures.json'), 'utf8').catch(() => '{}'));
    const names = Object.keys(files).filter(name => /^test_.*\.py$/.test(name));
    const notRun = `pytest did not run it:\n${output.stdout}${output.stderr}`;
    return Object.fromEntries(names.map(name => [name, name in failures ? failures[name] : notRun]));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
