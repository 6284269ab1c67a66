// What the examples take for granted: a project with tests, an app on port 3000, a console on 8080 and a model.
import assert from 'node:assert/strict';
import { symlink } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { anthropic } from '../models/mocks/anthropic';
import { openai } from '../models/mocks/openai';
import { KEY, startMock } from '../models/mocks/server';
import { keysOf } from '../models/pilot';
import { done } from '../models/script';
import { BROWSER, configOf, makeProject } from '../run/project';
import { Console, makeFolder, type Owner, startServer } from '../server/harness';
import { launchOptions } from '../support/playwright';
import { BINARY, type Client } from '../support/product';
import { blockWith, readInRoot } from './pages';

const SECRETS = { SHOP_PASSWORD: 'footlight' };

/** An address, or a setting that leads to a server. */
const ELSEWHERE =
  /\b(https?|wss?):\/\/|(localhost|127\.0\.0\.1):\d|[ '"][\w.-]+\.(com|org|net|dev|io)\b|cdp|mcp-server/;

const LOGIN_PAGE = `export class LoginPage {
  constructor(readonly page) {}
  async signIn(user: string) {
    await this.page.goto('/login');
    await this.page.getByLabel('Username').fill(user);
  }
}`;

/** For the snippets of pages that are not about the shop. What is Flutter's own is tested in e2e/flutter. */
const OTHER_APPS: Record<string, string> = {
  'docs/pasting.md': '<button>Save</button>',
  'docs/flutter.md': `<label>Email <input></label><label><input type=checkbox>Remember me</label>
    <p>Item 80</p><button data-testid=save>Save</button>`,
};

// Examples name the test and its first call by their lines.
const CART_SPEC = `import { expect, test } from '@playwright/test';${'\n'.repeat(11)}test('the cart', async ({ page }) => {
  await page.goto('/cart');
  await expect(page.getByTestId('cart-count')).toHaveText('0');
});`;

const SCRIPT = `const { chromium } = require('playwright');
chromium.launch(${JSON.stringify(launchOptions(BROWSER))}).then(browser => browser.close());`;

export class Stage {
  private constructor(
    readonly consoleUrl: string,
    readonly shop: string,
    private readonly client: Client,
    private readonly bin: string,
  ) {}

  static async open(owner: Owner): Promise<Stage> {
    const bin = await makeFolder(owner);
    await symlink(BINARY, join(bin, 'footlight'));
    const cwd = await makeFolder(owner, { 'tests/pages/login.ts': LOGIN_PAGE });
    const { server, client } = await startServer(owner, ['--timeout', '20000'], { cwd, env: SECRETS });
    const shop = await server.waitForOutput('stdout', /(?<=demo shop is at )\S+(?=\/\n)/);
    return new Stage(server.url, shop, client, bin);
  }

  /** Puts our own servers in place of those that the examples name. */
  private localised(text: string): string {
    return text
      .replace(/(localhost|127\.0\.0\.1):3000/g, new URL(this.shop).host)
      .replace(/(localhost|127\.0\.0\.1):8080/g, new URL(this.consoleUrl).host);
  }

  /** As `localised`, for what is about to be run, which must then reach nothing else. */
  confined(text: string): string {
    const rest = text.replace(/(http:\/\/|ws:\/\/)?(localhost|127\.0\.0\.1):(3000|8080)|^(allow|block)-origin.*/gm, '');
    assert.doesNotMatch(rest, ELSEWHERE, 'It names a server that is not ours.');
    return this.localised(text);
  }

  /** The default session, afresh, on the shop's login page or on the app that a page of the manual is about. */
  async session(page = ''): Promise<Console> {
    await this.client.call('closeSession');
    const session = new Console(this.client);
    await session.run(`await page.goto('/login')`);
    if (OTHER_APPS[page]) await session.run(`await page.setContent(${JSON.stringify(OTHER_APPS[page])})`);
    return session;
  }

  project(owner: Owner, files: Record<string, string> = {}): Promise<string> {
    return makeProject(owner, {
      'package.json': JSON.stringify({ scripts: { e2e: 'playwright test' } }),
      'playwright.config.ts': configOf({ use: { baseURL: this.shop } }),
      'script.js': SCRIPT,
      'tests/cart.spec.ts': CART_SPEC,
      'tests/login.md': this.localised(blockWith('docs/tests.md', 'format: 1')),
      'plugins/review.ts': readInRoot('examples/plugins/review.ts'),
      'plugins/shop.ts': blockWith('docs/plugins.md', 'export default'),
      ...files,
    });
  }

  /** For a command that is run in `project`. Whichever model it names, it gets a mock that has reached the goal. */
  async environment(owner: Owner, project: string, command = ''): Promise<Record<string, string>> {
    const mock = await startMock(command.includes('anthropic:') ? anthropic : openai, [done()]);
    owner.after(mock.close);
    return {
      ...SECRETS,
      ...keysOf(KEY),
      HOME: project,
      PATH: [this.bin, process.env.PATH].join(delimiter),
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
      FOOTLIGHT_MODEL_URL: mock.url,
      FOOTLIGHT_NO_OPEN: '1',
      FOOTLIGHT_PORT: '0',
      FOOTLIGHT_TIMEOUT: '20000',
    };
  }
}
