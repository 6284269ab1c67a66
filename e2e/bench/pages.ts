// The pages that the benchmark works on.
import type { SitePage } from '../support/site';

/** One fill, press, check and assertion for each makes the 40-step flow. */
export const FLOW_ITEMS = 10;

const small = `<title>Order</title>
<nav><a href="#home">Home</a> <a href="#cart">Cart</a></nav>
<main>
  <h1>Your order</h1>
  <label>Name <input></label>
  <button onclick="clicks.textContent++">Add</button>
  <p>Added <span id="clicks">0</span></p>
  <p id="state">Idle</p>
</main>`;

const todo = `<title>To do</title>
<form><input placeholder="What needs doing?"></form><ul></ul><p role="status">0 done</p>
<script>
  const [form, field, list, status] = document.querySelectorAll('form, input, ul, p');
  form.onsubmit = event => {
    event.preventDefault();
    list.insertAdjacentHTML('beforeend', '<li><label><input type="checkbox"> ' + field.value + '</label>');
    field.value = '';
  };
  list.onchange = () => (status.textContent = list.querySelectorAll(':checked').length + ' done');
</script>`;

// rename(n) gives one row a new name and lays the page out again, so that no earlier answer holds.
const table = `<title>Customers</title>
<table><thead><tr><th>Id<th>Name<th>Email<th>Actions</thead><tbody></tbody></table>
<script>
  const body = document.querySelector('tbody');
  const count = Number(location.search.slice(1));
  body.innerHTML = Array.from({ length: count }, (_, i) =>
    '<tr><td>' + i + '<td>Customer ' + i + '<td><a href="#' + i + '">c' + i + '@shop.test</a><td><button>Edit ' + i + '</button>'
  ).join('');
  function rename(n) {
    const { cells } = body.rows[(n * 7919) % count];
    cells[1].textContent = 'Renamed ' + n + ' Ltd';
    cells[3].firstChild.textContent = 'Restore ' + n + ' now';
    return new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
  }
</script>`;

export const PAGES: Record<string, SitePage> = {
  '/small': { body: small },
  '/todo': { body: todo },
  '/table': { body: table },
};
