// Bundles the TypeScript and CSS for the Cargo build scripts and scripts/dev: `node scripts/bundle.js FOLDER NAME…`.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import process from 'node:process';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const OPTIONS = { bundle: true, minify: true, format: 'iife', target: 'es2023', legalComments: 'eof' };
const PAGE_SCRIPTS = 'server/driver/engine/src/page-scripts';
const EXPECT = 'server/script/runtime/src/expect';
const JEST_STAND_INS = ['chalk', 'jest-message-util', 'jest-util'];
/** A snippet may declare its own `Map` or `Error`, which must reach neither the runtime nor Jest. */
const BUILT_INS =
  `AggregateError Array ArrayBuffer BigInt Boolean DataView Date Error Float32Array Float64Array Function
  Int16Array Int32Array Int8Array JSON Map Math Number Object Promise RangeError Reflect RegExp Set String Symbol
  TypeError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakSet`.split(/\s+/);

const build = (entry, outfile, options) => buildSync({ ...OPTIONS, entryPoints: [entry], outfile, ...options });

/** A page script as one expression, whose value is its default export. */
function pageScript(path) {
  const { outputFiles } = build(path, undefined, { format: 'esm', write: false });
  // The wrapper that esbuild would add relies on built-ins which a page may have replaced.
  const body = outputFiles[0].text.replace(/export\s*\{\s*([\w$]+) as default\s*\};?\s*$/, ';return $1');
  return `(()=>{${body}})()`;
}

/**
 * The engine and its toolkit as two scripts that share their modules. esbuild splits them as ES modules, which a page
 * cannot be handed, so the one export and the one import become an object that the engine keeps.
 */
function engineScripts() {
  const entryPoints = ['main', 'toolkit'].map(name => `server/driver/engine/src/${name}.ts`);
  const options = { entryPoints, format: 'esm', splitting: true, outdir: '.', chunkNames: 'shared', write: false };
  const { outputFiles } = buildSync({ ...OPTIONS, ...options });
  const textOf = name => outputFiles.find(file => basename(file.path) === name).text;
  const fields = (list, form) => list.replace(/([\w$]+) as ([\w$]+)/g, form);
  const [, body, exported] = /^([^]*)export\{([^}]*)\};\s*$/.exec(textOf('shared.js'));
  const [, imported, rest] = /^import\{([^}]*)\}from"\.\/shared\.js";([^]*)$/.exec(textOf('toolkit.js'));
  // V8 compiles a function in brackets at once, where it would parse an arrow twice.
  const script = code => `(function(){"use strict";${code}})();`;
  return {
    'engine.js': script(`${body};__footlight.shared??={${fields(exported, '$2:$1')}}`),
    'toolkit.js': script(`const{${fields(imported, '$1:$2')}}=__footlight.shared;${rest}`),
  };
}

const BUNDLES = {
  engine(folder) {
    for (const [name, text] of Object.entries(engineScripts())) writeFileSync(join(folder, name), text);
    build('server/driver/engine/src/recorder/watcher.ts', join(folder, 'watcher.js'));
    const files = readdirSync(PAGE_SCRIPTS).filter(file => file.endsWith('.ts'));
    const scripts = Object.fromEntries(
      files.map(file => [basename(file, '.ts'), pageScript(join(PAGE_SCRIPTS, file))]),
    );
    writeFileSync(join(folder, 'page-scripts.json'), JSON.stringify(scripts));
  },
  runtime(folder) {
    // Class names show in values and errors, so they are not shortened.
    const options = { minify: false, minifyWhitespace: true, minifySyntax: true };
    build('server/script/runtime/src/main.ts', join(folder, 'runtime.js'), {
      ...options,
      banner: { js: `{const {${BUILT_INS}}=globalThis,BUILT_INS={${BUILT_INS}};` },
      footer: { js: '}' },
    });
    // A function of the global object that Jest is to see: see `load-jest.ts`.
    build(`${EXPECT}/jest.ts`, join(folder, 'jest.js'), {
      alias: Object.fromEntries(JEST_STAND_INS.map(name => [name, `./${EXPECT}/stand-ins/${name}.ts`])),
      define: { 'process.env.NODE_ENV': '"production"' },
      globalName: 'jest',
      banner: { js: `globalThis=>{const {${BUILT_INS},Buffer,process,Window,window}=globalThis;` },
      footer: { js: 'return jest}' },
    });
  },
  rewriter(folder) {
    const adapter = pageScript('server/driver/engine/src/flutter/adapter/init-script.ts');
    const define = { FLUTTER_ADAPTER: JSON.stringify(adapter) };
    build('server/script/rewriter/src/main.ts', join(folder, 'rewriter.js'), { define });
  },
  hook(folder) {
    const options = { format: 'cjs', platform: 'node', target: 'node18', minify: false, write: false };
    const source = build('server/suite/hook/src/main.ts', undefined, options).outputFiles[0].text;
    // Playwright leaves the frames of a `node:` file out of its errors, traces and reports.
    const names = "['module', 'require', 'HOOK_FILE'], { filename: 'node:footlight' }";
    const compiled = `require('node:vm').compileFunction(${JSON.stringify(source)}, ${names})`;
    writeFileSync(
      join(folder, 'hook.cjs'),
      `${compiled}(module, require, __filename);\nmodule.exports = module.exports.default;\n`,
    );
  },

  ui(folder) {
    const ui = join(folder, 'ui');
    build('frontend/editor/src/main.ts', join(ui, 'editor.js'));
    build('style/main.css', join(ui, 'style.css'), { format: undefined, target: 'chrome120' });
    for (const file of ['icons.svg', 'favicon.svg']) cpSync(join('assets', file), join(ui, file));
  },
  // With Trunk's files too, so that the server spends no time on it.
  'compressed-ui'(folder) {
    const files = readdirSync(join(folder, 'ui')).filter(name => /\.(js|css|svg|wasm)$/.test(name));
    for (const path of files.map(file => join(folder, 'ui', file))) {
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }));
      // A browser asks for Brotli only from this machine or over HTTPS.
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    }
  },
  shop(folder) {
    const shop = join(folder, 'shop');
    rmSync(shop, { recursive: true, force: true });
    cpSync('assets/shop', shop, { recursive: true, filter: path => !/(^|[\\/])(src|tsconfig\.json)$/.test(path) });
    build('assets/shop/src/main.ts', join(shop, 'shop.js'));
  },
};

const [folder, ...names] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
for (const name of names) BUNDLES[name](folder);
