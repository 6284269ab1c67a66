// The HTML of the Ant Design, AG Grid and Quill pages, and of the pages that they lead to.

const ORDERS = `<h1>Orders</h1>
<p>
  <input id="search" aria-label="Search orders" placeholder="Search orders">
  <button id="clear" style="visibility: hidden">Clear search</button>
  <label for="region">Region</label>
  <select id="region">
    <option value="">All regions</option><option>Americas</option><option>EMEA</option><option>Asia Pacific</option>
  </select>
  <button id="refresh">Refresh</button>
  <button id="ship" disabled>Ship selected</button>
  <a href="/reports">Reports</a>
</p>
<div id="grid" style="height: 400px"></div>
<p id="summary" data-testid="order-summary"></p>
<aside id="details" aria-label="Order details"></aside>`;

const EDITOR = `<link rel="stylesheet" href="/assets/quill.css">
<h1>Edit article</h1>
<form>
  <p>
    <label>Title <input name="title" required></label>
    <label>Slug <input name="slug" required pattern="[a-z0-9\\-]+" title="Small letters, digits and dashes"></label>
    <label for="category">Category</label>
    <select id="category" name="category"><option>News</option><option>Release notes</option><option>Guides</option></select>
  </p>
  <div id="editor" style="height: 200px"></div>
  <p id="problem" role="alert" style="color: crimson"></p>
  <button type="button" id="save">Save draft</button>
  <button type="button" id="history">History</button>
  <button>Publish</button>
  <a href="/preview" target="_blank">Preview</a>
  <a href="/help/style-guide">Style guide</a>
  <p id="progress" role="status"></p>
</form>
<dialog aria-label="History"><p>Revision 2, last Tuesday</p><button id="restore">Restore revision 2</button></dialog>
<div id="consent" role="dialog" aria-label="Cookie consent" hidden style="position: fixed; inset: 0; background: #fffc">
  <p>We use cookies to improve the editor.</p><button>Accept cookies</button>
</div>`;

const LOG_IN = `<h1>Welcome back</h1>
<form><label>Username <input></label> <label>Password <input type="password"></label> <button>Continue</button></form>`;

const BANNERS = {
  antd: '<div role="alert">Your trial ends in 12 days.</div>',
  grid: '<div role="status">Planned maintenance on Sunday, from 02:00 to 04:00 UTC.</div>',
  quill: '<div role="alert" class="warning">We could not verify your backup address.</div>',
};

/** Each document, by its path. */
export function documents(tracker: string): Map<string, string> {
  const page = (app: keyof typeof BANNERS, title: string, body: string) => `<!doctype html>
    <html lang="en"><meta charset="utf-8"><title>${title}</title>
    <script src="/assets/noise.js" data-app="${app}" data-tracker="${tracker}"></script>
    <body style="font-family: sans-serif">${BANNERS[app]}<main>${body}</main>`;
  const script = (name: string) => `<script src="/assets/${name}.js"></script>`;
  return new Map([
    ['/crm', page('antd', 'Accounts', `<div id="root"></div>${script('antd')}`)],
    ['/login', page('antd', 'Welcome back', LOG_IN)],
    ['/orders', page('grid', 'Orders', ORDERS + script('grid'))],
    ['/reports', page('grid', 'Reports', '<h1>Monthly sales</h1>')],
    ['/editor', page('quill', 'Edit article', EDITOR + script('quill'))],
    ['/preview', page('quill', 'Preview', '<h1>Reader preview</h1>')],
    ['/published', page('quill', 'Published', '<h1>Your article is live</h1>')],
  ]);
}
