// Runs pasted text of each kind through the binary.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { ReplyError } from '../support/product';
import { loadPasteCases } from './cases';
import { useConsole } from './harness';

const { run, valueOf } = useConsole();
const output = () => valueOf("locator('#out').textContent()");

async function failureOf(code: string): Promise<ReplyError> {
  return run(code, 300).then(
    () => assert.fail('It did not fail'),
    (error: ReplyError) => error,
  );
}

test('Python: actions, assertions, events and functions in strings', async () => {
  const result = await run(`
page.get_by_label("Colour").select_option(label="Blue")
expect(page.get_by_label("Colour")).to_have_value("b")
page.once("dialog", lambda dialog: dialog.accept())
page.get_by_role("listitem").filter(has_text=re.compile("pear", re.I)).get_by_role("button").click()
expect(page.locator("#out")).not_to_have_text("false")
with page.expect_popup() as info:
    page.get_by_role("link", name="Open").click()
popup = info.value
popup.wait_for_load_state()
script = "el => el.tagName"
[popup.title(), page.locator("h1").evaluate(script), page.evaluate("n => n * 2", 21)]`);
  assert.deepEqual(result.value, ['Other', 'H1', 42]);
  assert.match(result.javascript ?? '', /^await page.getByLabel\('Colour'\).selectOption\(\{ label: 'Blue' \}\);\n/);
  assert.equal(await output(), 'true');
});

test('Python: a whole test, and a whole script', async () => {
  await run(`from playwright.sync_api import Page, expect

def test_saves(page: Page):
    page.get_by_role("button", name="Save").click()
    assert page.title() == "Shop"`);
  assert.equal(await output(), 'Saved');
  await run(`from playwright.sync_api import sync_playwright

with sync_playwright() as p:
    browser = p.chromium.launch()
    page = browser.new_page()
    page.goto("{{origin}}/other")
    browser.close()`);
  assert.equal(await valueOf('page.title()'), 'Other');
});

test('variables carry over between entries and languages', async () => {
  await run('row = page.get_by_role("listitem").first');
  await run('row = page.locator("li").nth(1)');
  assert.equal(await valueOf('row.first.inner_text()'), 'Pear Add pear');
  await run("const response = await page.reload(), user = { is_enabled: 'own', Url: 'own' }");
  assert.equal(await valueOf('await row.Locator("button").CountAsync() + response.Status'), 201);
  assert.deepEqual(await valueOf('[user.is_enabled, user.Url]'), ['own', 'own']);
});

test('Java: a program', async () => {
  await run(`import com.microsoft.playwright.*;

public class App {
  public static void main(String[] args) {
    try (Playwright playwright = Playwright.create()) {
      Page page = playwright.chromium().launch().newPage();
      page.navigate("{{origin}}/");
      Page popup = page.waitForPopup(() -> page.getByText("Open").click());
      assertThat(popup).hasTitle(Pattern.compile("oth", Pattern.CASE_INSENSITIVE));
      page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Save")).click();
      assertThat(page.locator("#out")).not().isEmpty();
    }
  }
}`);
  assert.equal(await output(), 'Saved');
});

test('C#: a test class', async () => {
  await run(`[TestClass]
public class ShopTest : PageTest
{
    [TestMethod]
    public async Task Adds()
    {
        var fruit = "apple";
        await Page.GetByRole(AriaRole.Button, new() { Name = $"Add {fruit}" }).First.ClickAsync();
        await Expect(Page.Locator("iframe").ContentFrame.GetByText("Pay")).ToBeVisibleAsync();
    }
}`);
  assert.equal(await output(), 'Apple added');
});

test('JavaScript from the docs: a test in a fence, and a launch script with curly quotes', async () => {
  const result = await run(`Add this test:
\`\`\`ts title="tests/example.spec.ts"
import { test, expect, type Page } from '@playwright/test';

test.describe('shop', () => {
  test.beforeEach(async ({ page }) => {
    await page.goto('{{origin}}/');
  });
  test('saves', async ({ page }) => {
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page).toHaveTitle(/Shop/);
  });
});
\`\`\``);
  assert.equal(result.javascript, undefined);
  assert.equal(await output(), 'Saved');
  await run(`const { chromium, devices } = require(‘playwright’);
(async () => {
  const browser = await chromium.launch({ headless: false });
  const context = await browser.newContext(devices[‘iPhone 11’]);
  const page = await context.newPage();
  await page.goto(“{{origin}}/other”);
  await context.close();
  await browser.close();
})();`);
  assert.equal(await valueOf('page.title()'), 'Other');
});

test('a pasted error gives the locator that failed', async () => {
  for (const code of [
    "getByRole('listitem').click()",
    "getByText('Gone').click()",
    "expect(getByText('Gone')).toBeVisible()",
  ]) {
    const { type, value } = await run((await failureOf(code)).message);
    assert.deepEqual([type, value], ['locator', /getBy\w+\('\w+'\)/.exec(code)?.[0]]);
  }
});

test('a pasted error works beside a variable named locator', async () => {
  await run("const locator = page.getByText('Save')");
  assert.equal(await valueOf("  - waiting for locator('li') to be visible"), "locator('li')");
});

test('a failure points into the text that was pasted', async () => {
  const python = await failureOf('import re\n\nif page.title():\n    page.get_by_text("Gone").click()');
  assert.deepEqual([python.code, python.details?.line, python.details?.column], ['TIMEOUT', 4, 5]);
  assert.match(String(python.details?.javascript), /await page.getByText\('Gone'\).click\(\)/);
  const fenced = await failureOf('```js\nawait page.title();\nconst = 1;\n```');
  assert.deepEqual([fenced.code, fenced.details?.line, fenced.details?.column], ['SYNTAX_ERROR', 3, 7]);
  const plain = await failureOf('\n\nmissing');
  assert.equal(plain.details?.line, 3);
});

test('a mistyped or unsupported method is named in its JavaScript spelling', async () => {
  assert.match((await failureOf('page.get_by_text("Save").clik()')).message, /Did you mean click/);
  assert.equal((await failureOf('await Page.PauseAsync();')).code, 'NOT_SUPPORTED');
});

test('what cannot be translated is refused as the cases say', async () => {
  for (const { text, wanted } of loadPasteCases().filter(each => each.wanted.startsWith('error'))) {
    const { code, message } = await failureOf(text);
    assert.deepEqual([code, `error\n${message}`], ['SYNTAX_ERROR', wanted]);
  }
});

test('deep nesting is refused, and the console keeps its variables', async () => {
  await run('const kept = 1');
  for (const nesting of ['[', 'lambda:', 'f"{', '(lambda: [f"{']) {
    assert.equal((await failureOf(`page.get_by_text(has_text=${nesting.repeat(150)}`)).code, 'LIMIT_EXCEEDED');
  }
  assert.equal(await valueOf('kept'), 1);
});
