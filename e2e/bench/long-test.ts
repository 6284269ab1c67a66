// Writes a long Markdown test whose steps all differ, and all pass at once on the page that the first one makes.

const PAGE = `
<h1>Orders</h1>
<label>Customer <input></label>
<input placeholder="Search">
<label><input type="checkbox"> Gift wrap</label>
<label>Size <select><option>Small</option><option>Large</option></select></label>
<button onclick="document.querySelector('output').value = document.querySelector('input').value">Save</button>
<output data-testid="saved"></output>
<ul><li>Crown</li><li>Cloak</li><li>Mask</li></ul>`;

type Step = [words: string, ...code: string[]];

/** The steps for one order. Some names are new each time and some are declared again, as in a test that has grown. */
function orderSteps(order: number): Step[] {
  const customer = `Customer ${order}`;
  return [
    [`Open order ${order}`, `await page.goto('about:blank#order-${order}');`],
    [`Type "${customer}" into "Customer"`, `await page.getByLabel('Customer').fill('${customer}');`],
    [`Save order ${order}`, `await page.getByRole('button', { name: /^Save( ${order})?$/ }).click();`],
    ['The order is saved', `await expect(page.getByTestId('saved')).toHaveText('${customer}');`],
    ['Note the customer', `const saved${order} = await page.getByTestId('saved').innerText();`],
    ['Search for the customer', `await page.getByPlaceholder('Search').fill(saved${order});`],
    [
      'The search is kept',
      `const query = await page.getByPlaceholder('Search').inputValue();`,
      `expect(query).toBe('${customer}');`,
    ],
    [
      'Nothing is sold out',
      `for (const item of ['Crown', 'Mask']) {`,
      `  await expect(page.getByRole('listitem').filter({ hasText: item })).not.toContainText('Sold out ${order}');`,
      `}`,
    ],
    [
      `Choose the options of order ${order}`,
      `await page.getByRole('checkbox', { name: 'Gift wrap' }).setChecked(${order} % 2 === 0);`,
      `await page.getByLabel('Size').selectOption('${order % 2 ? 'Large' : 'Small'}');`,
    ],
    ['No error is shown', `await expect(page.getByRole('alert', { name: 'Order ${order} failed' })).toBeHidden();`],
  ];
}

function printStep([words, ...code]: Step, index: number): string {
  const marker = `${index + 1}. `;
  const block = ['```js', ...code, '```'].map(line => ' '.repeat(marker.length) + line);
  return [marker + words, ...block].join('\n');
}

export function longTest(steps: number): string {
  const all: Step[] = [['Make the page', `await page.setContent(${JSON.stringify(PAGE.trim())});`]];
  for (let order = 1; all.length < steps; order++) all.push(...orderSteps(order));
  return `---\nformat: 1\nname: ${steps} steps\n---\n\n${all.slice(0, steps).map(printStep).join('\n')}\n`;
}
