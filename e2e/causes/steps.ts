// Statements that many cases share.

const goto = (path: string) => `await page.goto('${path}');`;

/** `name` must be the whole name. */
export const click = (role: string, name: string) =>
  `await page.getByRole('${role}', { name: '${name}', exact: true }).click();`;

export const fill = (label: string, value: string) =>
  `await page.getByLabel('${label}', { exact: true }).fill('${value}');`;

export const admin = (path: string) => goto(`/admin/${path}`);

/** Each app's page: `visit` only goes there, and `open` waits for its data too. */
export const visit = { antd: goto('/crm'), grid: goto('/orders'), quill: goto('/editor') };

export const open = {
  antd: [visit.antd, `await page.getByText('Acme Labs').waitFor();`],
  grid: [visit.grid, `await page.getByText('SO-1001').waitFor();`],
  quill: [visit.quill, `await expect(page.getByLabel('Title')).toHaveValue('Spring update');`],
};

export const selectOrder = (id: string) =>
  `await page.getByRole('row').filter({ hasText: '${id}' }).getByRole('checkbox').check();`;

/** Asserts that the API's data at `path` has `part` in it. */
export const stored = (path: string, part: object) =>
  `await expect.poll(async () => (await request.get('${path}')).json()).toMatchObject(${JSON.stringify(part)});`;
