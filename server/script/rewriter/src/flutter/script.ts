// The part of a file for @playwright/test that a Flutter app needs.
import type { TestToExport } from '../generated';
import { quote } from '../text';
import { ADAPTER_COMMENT, adapterScript, DRAG_STEPS, methodsByUse, SEARCH_MS } from './adapter';

export const FLUTTER_NAMES = ['supportFlutter', 'FLUTTER_ADAPTER'];
export const FLUTTER_TYPES = ['Locator', 'Page'];
export const FLUTTER_HOOK = 'test.beforeEach(({ page }) => supportFlutter(page));';

export function flutterSupport(test: TestToExport, language: 'ts' | 'js'): string {
  const ts = (text: string) => (language === 'ts' ? text : '');
  const global = language === 'ts' ? '(globalThis as any)' : 'globalThis';
  const uses = methodsByUse().map(([use, names]) => `    ${use}: '${names}',`);
  return `
/** Flutter draws on a canvas and answers late. Until the test ends, locators wait for it and scroll its lazy lists. */
async function supportFlutter(page${ts(': Page')}) {
  await page.context().addInitScript(FLUTTER_ADAPTER);
  const prototype = Object.getPrototypeOf(page.locator('body'));

  async function ready(locator${ts(': Locator')}, use${ts(': string')}, timeout = 0) {
    const attempt = (found${ts(': unknown')}, args${ts(': unknown[]')}) => ${global}.footlightFlutter?.ready(found, ...args);
    for (const began = Date.now(); Date.now() - began < Math.max(timeout, ${SEARCH_MS}); ) {
      const isLate = timeout > 0 && Date.now() - began > timeout;
      // Any error is for the call itself to report.
      if ((await locator.evaluateAll(attempt, [String(locator), use, isLate]).catch(() => true)) !== false) return;
    }
  }

  function wrap(name${ts(': string')}, around${ts(': (locator: Locator, args: any[], call: Function) => Promise<unknown>')}) {
    const original = prototype[name];
    prototype[name] = function (...args${ts(': unknown[]')}) {
      const run = () => around(this, args, original.bind(this));
      return name === '_expect' ? run() : test.step(\`\${this}.\${name}\`, run, { box: true });
    };
    page.context().once('close', () => (prototype[name] = original));
  }

  const uses = {
${uses.join('\n')}
  };
  for (const [use, names] of Object.entries(uses)) {
    for (const name of names.split(' ')) {
      wrap(name, async (locator, args, call) => {
        const options = (name === 'dragTo' ? args[1] : args.find(arg => typeof arg === 'object')) ?? {};
        if (/hidden|detached/.test(options.state)) return call(...args);
        const isGesture = use === 'tap' && (options.delay || options.position || options.clickCount > 1);
        await ready(locator, isGesture ? 'point' : use, options.timeout);
        if (name === 'dragTo') {
          await ready(args[0], 'drop', options.timeout);
          return call(args[0], { ...options, steps: Math.max(options.steps ?? 0, ${DRAG_STEPS}) });
        }
        if (/^(check|uncheck|setChecked)$/.test(name) && !options.trial) {
          const checked = name === 'setChecked' ? args[0] : name === 'check';
          if ((await locator.isChecked()) !== checked) await locator.click(options);
          return expect(locator).toBeChecked({ checked, timeout: options.timeout });
        }
        const result = await call(...args);
        if (use === 'tap') await locator.page().evaluate('globalThis.footlightFlutter?.settle()').catch(() => {});
        return result;
      });
    }
  }
  // Every assertion on a locator goes through this method.
  if (!prototype._expect) return;
  wrap('_expect', async (locator, [matcher, options], call) => {
    if (!options.isNot && !/hidden|detached|count|array/.test(matcher)) await ready(locator, 'read', options.timeout);
    return call(matcher, options);
  });
}

${ADAPTER_COMMENT.map(line => `// ${line}`).join('\n')}
const FLUTTER_ADAPTER = ${quote(adapterScript(test), "'")};
`;
}
