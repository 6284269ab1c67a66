// The front page: product cards, with search and sorting.
import { find, type Html, html, render } from '../dom';
import { dollars, picture, type Product, products } from '../products';
import type { Route } from '../router';
import { changeQuantity } from '../store';

const ORDERS: Record<string, (a: Product, b: Product) => number> = {
  featured: () => 0,
  name: (a, b) => a.name.localeCompare(b.name),
  cheapest: (a, b) => a.price - b.price,
  dearest: (a, b) => b.price - a.price,
};

export const catalogue: Route = {
  title: 'Prop Shop',
  show(main) {
    render(
      main,
      html`<div class="page-head">
          <div>
            <h1>Props for every stage</h1>
            <p class="lead">Convincing from the third row back.</p>
          </div>
          <div class="filters" role="search">
            <input type="search" aria-label="Search" placeholder="Search props" />
            <label class="inline" for="sort">Sort by</label>
            <select id="sort">
              <option value="featured">Featured</option>
              <option value="name">Name</option>
              <optgroup label="Price">
                <option value="cheapest">Lowest price</option>
                <option value="dearest">Highest price</option>
              </optgroup>
            </select>
          </div>
        </div>
        <section class="products" aria-label="Products"></section>
        <p class="hint" role="status" data-testid="product-count"></p>`,
    );
    const search = find<HTMLInputElement>(main, 'input');
    const sort = find<HTMLSelectElement>(main, 'select');
    const grid = find(main, '.products');

    function showProducts(): void {
      const query = search.value.trim().toLowerCase();
      const found = products.filter(({ name }) => name.toLowerCase().includes(query)).sort(ORDERS[sort.value]);
      render(grid, found.map(card));
      find(main, '[role=status]').textContent = `${found.length} of ${products.length} props`;
    }

    main.addEventListener('input', showProducts);
    grid.addEventListener('click', ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      changeQuantity(target.value, quantity => quantity + 1);
      console.log(`Added ${target.value} to the cart`);
    });
    showProducts();
  },
};

function card(product: Product): Html {
  const { id, name, blurb, price, soldOut } = product;
  return html`<article class="card product" aria-labelledby="${id}-name" data-testid="${id}">
    ${picture(product)}
    <h2 id="${id}-name">${name}</h2>
    <p class="hint">${blurb}</p>
    <div class="row">
      <strong data-testid="price">${dollars(price)}</strong>
      ${soldOut ? html`<button disabled>Sold out</button>` : html`<button value="${id}">Add to cart</button>`}
    </div>
  </article>`;
}
