// Every gesture, from the console and by the agent methods, on both renderers. The app's own events are the judge.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RENDERERS } from './app';
import { openKitchen } from './kitchen';

const FILLS = 50;
/** Each fill goes to another field than the last, so that Flutter has to connect it afresh. */
const FIELDS = ['Email', 'Password', 'Note'];

const byConsole = console => ({
  fill: (label, text) => console.run(`await getByLabel('${label}').fill('${text}')`),
  tap: text => console.run(`await getByText('${text}', { exact: true }).click()`),
  doubleTap: text => console.run(`await getByText('${text}').dblclick()`),
  longPress: (text, ms = 700) => console.run(`await getByText('${text}').click({ delay: ${ms} })`),
  check: (name, checked) => console.run(`await getByLabel('${name}').setChecked(${checked})`),
  drag: (from, to) => console.run(`await getByText('${from}').dragTo(getByText('${to}'))`),
  scroll: amount => console.run(`await getByTestId('items').hover(); await page.mouse.wheel(0, ${amount})`),
  back: () => console.run('await page.goBack()'),
  route: path => console.run(`await page.waitForURL('${path}')`),
  see: text => console.run(`await expect(getByText('${text}')).toBeVisible()`),
});

const byAgent = console => ({
  fill: (label, text) => console.call('enterText', { selector: `TextField[label="${label}"]`, text }),
  tap: text => console.call('tap', { selector: `text="${text}"` }),
  doubleTap: text => console.call('doubleTap', { selector: `text="${text}"` }),
  longPress: (text, durationMs) => console.call('longPress', { selector: `text="${text}"`, durationMs }),
  check: (name, checked) => console.call('tap', { selector: `label="${name}" & checked=${!checked}` }),
  drag: (from, to) => console.call('drag', { fromSelector: `text="${from}"`, toSelector: `text="${to}"` }),
  scroll: amount => console.call('scroll', { direction: 'down', amount, containerSelector: 'key=items' }),
  back: () => console.call('navigateBack'),
  route: routeName => console.call('waitForRoute', { routeName }),
  see: text => console.call('waitForText', { text }),
});

for (const renderer of Object.keys(RENDERERS)) {
  test(renderer, async t => {
    const { app, console } = await openKitchen(t, renderer);

    for (const [road, user] of Object.entries({ console: byConsole(console), agent: byAgent(console) })) {
      const isFirst = road === 'console';

      await t.test(`${road}: ${FILLS} of ${FILLS} fills arrive`, async () => {
        const fills = Array.from({ length: FILLS }, (_, index) => [FIELDS[index % FIELDS.length], `${road} ${index}`]);
        for (const [label, text] of fills) await user.fill(label, text);
        const events = fills.map(([label, text]) => [label.toLowerCase(), text]);
        await app.received(...(isFirst ? [['route', '/']] : []), ...events);
      });

      await t.test(`${road}: taps, presses, checks and drags`, async () => {
        await user.tap('Save');
        // A slow frame of the button's ripple can hold up Flutter's timer, and input goes before timers.
        await user.longPress('Save', 2000);
        await user.tap('Touch pad');
        await app.received(['save'], ['hold'], ['tap']);
        await user.doubleTap('Touch pad');
        await user.longPress('Touch pad');
        await user.check('Remember me', isFirst);
        await user.check('Dark', isFirst);
        await user.drag('Drag me', 'Drop here');
        await app.received(['doubleTap'], ['longPress'], ['remember', isFirst], ['dark', isFirst], ['drop']);
      });

      await t.test(`${road}: scrolls, and finds a row that does not exist yet`, async () => {
        await user.tap('Item 0');
        await user.scroll(10 * 48);
        // A click at a point shows where the list itself is, whatever its semantics say.
        await console.run(`await expect(getByText('Item 0')).toBeHidden()
          const list = await getByTestId('items').boundingBox();
          await page.mouse.click(list.x + 20, list.y + 20)`);
        await user.tap('Item 40');
        await app.received(['Item', 0], ['Item', 10], ['Item', 40]);
      });

      await t.test(`${road}: follows a route and goes back`, async () => {
        await user.tap('Log in');
        await user.route('/home');
        await user.see('Welcome back');
        await user.back();
        await user.route('/');
        await user.tap('Save');
        await app.received(['signIn', `${road} 48`, `${road} 49`], ['route', '/home'], ['route', '/'], ['save']);
      });
    }

    await t.test('all that was on this renderer, with a slider on the page', async () => {
      assert.equal(await console.value(`locator('body').getAttribute('flt-renderer')`), renderer);
      assert.equal(await console.value(`getByRole('slider').count()`), 1);
    });
  });
}
