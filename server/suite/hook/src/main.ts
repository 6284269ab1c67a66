// Loaded through NODE_OPTIONS into each Node process of the user's command. It does nothing until Playwright loads.

import Module from 'node:module';
import { dirname, join } from 'node:path';
import { hookClient } from './client';
import { adaptConfig, type FileMatcher } from './config';
import type { InternalConfig } from './internals';
import { markdownTest } from './markdown';
import { hideFromChildren, hookChildren } from './processes';
import { Reporter } from './reporter';
import { playwright } from './running-test';
import { reportEnvironment } from './secrets';
import { hookServer } from './server';

type Loader = Record<string, (...args: unknown[]) => Promise<InternalConfig | null>>;

/** `globals` is the path of the module that knows the running test. */
function hookConfigLoader(module: Module, loader: Loader, globals: string): Loader {
  const root = join(dirname(module.filename), '../..');
  const hooked = { ...loader };
  for (const [name, load] of Object.entries(loader)) {
    const isRunner = name.startsWith('loadConfigFromFile');
    if (!isRunner && name !== 'deserializeConfig') continue;
    hooked[name] = async (...args) => {
      hideFromChildren(root);
      playwright.currentTest = module.require(globals).currentTestInfo;
      // A config may print its environment, add to it, or throw with it.
      void reportEnvironment();
      const config = await load(...args).finally(reportEnvironment);
      if (config) await adaptConfig(config, root, isRunner, module.require('../util').createFileMatcher as FileMatcher);
      return config;
    };
  }
  return hooked;
}

/** By the end of a file's path. From 1.60 on, Playwright comes as a few bundles. */
const HOOKS: Record<string, (module: Module) => void> = {
  '/lib/coreBundle.js'({ exports: core }) {
    if (!core.server?.DispatcherConnection) return;
    playwright.monotonicTime = core.iso.monotonicTime;
    hookServer(core.server.DispatcherConnection.prototype);
    hookClient(core.inprocess.playwright._connection);
  },
  '/lib/common/index.js'(module) {
    const loader = module.exports.configLoader;
    if (loader?.deserializeConfig)
      module.exports = { ...module.exports, configLoader: hookConfigLoader(module, loader, '../globals') };
  },
  '/lib/server/dispatchers/dispatcher.js'({ exports }) {
    if (exports.DispatcherConnection) hookServer(exports.DispatcherConnection.prototype);
  },
  '/lib/inprocess.js'(module) {
    if (!module.exports._connection) return;
    playwright.monotonicTime = module.require('./utils').monotonicTime;
    hookClient(module.exports._connection);
  },
  '/lib/common/configLoader.js'(module) {
    if (module.exports.deserializeConfig) module.exports = hookConfigLoader(module, module.exports, './globals');
  },
};

const prototype = Module.prototype as Module & { load(filename: string): void };
const { load } = prototype;
prototype.load = function (filename) {
  const path = filename.replaceAll('\\', '/');
  const mayBePlaywright = path.includes('playwright');
  if (mayBePlaywright) hookChildren();
  load.call(this, filename);
  if (mayBePlaywright) HOOKS[path.slice(path.lastIndexOf('/lib/'))]?.(this);
};

// Playwright loads this file again as a reporter, and so do the specs that stand for Markdown tests.
export default Object.assign(Reporter, { markdownTest });
