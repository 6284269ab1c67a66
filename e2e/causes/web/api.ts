// The JSON API behind the Ant Design, AG Grid and Quill pages, with its seeded data.

const BRANDS = ['Acme', 'Birch', 'Cobalt', 'Delta', 'Ember', 'Fjord', 'Granite', 'Harbor', 'Iris', 'Juniper'];
const COMPANIES = ['Labs', 'Foods', 'Freight'].flatMap(trade => BRANDS.map(brand => `${brand} ${trade}`));
const REGIONS = ['Americas', 'EMEA', 'Asia Pacific'];

type Fields = Record<string, unknown>;

/** Answers "METHOD /path", or gives undefined if there is no such route. */
export type Api = (route: string, query: URLSearchParams, body: Fields) => unknown;

/** An API with fresh data. */
export function createApi(): Api {
  let customers = COMPANIES.map((name, index) => ({
    id: index + 1,
    // As if pasted from a word processor.
    name: name === 'Granite Labs' ? 'Granite\u2060 Labs' : name,
    email: `hello@${name.replace(' ', '-').toLowerCase()}.example`,
    plan: index % 3 ? 'Team' : 'Starter',
  }));
  const orders = Array.from({ length: 500 }, (_, index) => ({
    id: `SO-${1001 + index}`,
    customer: COMPANIES[index % COMPANIES.length],
    region: REGIONS[index % REGIONS.length],
    quantity: 1 + (index % 9),
    status: 'Open',
  }));
  const invoices = [1, 2, 3].map(number => ({ id: `INV-30${number}`, amount: 120 * number }));
  const settings = { digest: false };
  const jobs: unknown[] = [];
  const article = {
    title: 'Spring update',
    slug: 'spring-update',
    category: 'News',
    html: '<p>Here is what we built this spring.</p><ul><li>Faster search</li><li>Fewer clicks</li></ul>',
    revision: 3,
  };

  return (route, query, body) => {
    const id = route.split('/')[3];
    switch (route.replace(/\/(SO-)?\d+/, '/:id')) {
      case 'GET /api/customers':
        return customers.filter(({ name }) => name.includes(query.get('q') ?? ''));
      case 'POST /api/customers':
        customers.unshift({ id: 100 + customers.length, name: '', email: '', plan: 'Starter', ...body });
        return customers[0];
      case 'DELETE /api/customers/:id':
        customers = customers.filter(customer => customer.id !== Number(id));
        return {};
      case 'GET /api/invoices':
        return { items: invoices };
      case 'GET /api/settings':
      case 'PUT /api/settings':
        return Object.assign(settings, body);
      case 'GET /api/jobs':
        return jobs;
      case 'POST /api/jobs':
        return { queued: jobs.push(body.name) };
      case 'GET /api/orders':
        return orders.filter(({ region }) => region === (query.get('region') ?? region));
      case 'GET /api/orders/:id':
      case 'PATCH /api/orders/:id':
        return orders.filter(order => order.id === id).map(order => Object.assign(order, body))[0];
      case 'POST /api/shipments': {
        const shipped = orders.filter(order => Array.isArray(body.ids) && body.ids.includes(order.id));
        return { orders: shipped.map(order => Object.assign(order, { status: 'Shipped' })) };
      }
      case 'GET /api/consent':
        return { required: false };
      case 'GET /api/articles/:id':
        return article;
      case 'PUT /api/articles/:id':
      case 'POST /api/articles/:id/publish':
        return { article: Object.assign(article, body, { revision: article.revision + 1 }) };
      default:
        return undefined;
    }
  };
}
