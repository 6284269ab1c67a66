// A page of orders, made of AG Grid.
/* global document */
import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { request } from './request';

const [search, clear, region, refresh, ship, summary, details] = 'search clear region refresh ship summary details'
  .split(' ')
  .map(id => document.getElementById(id));

ModuleRegistry.registerModules([AllCommunityModule]);
const grid = createGrid(document.getElementById('grid'), {
  columnDefs: [
    { field: 'id', headerName: 'Order' },
    { field: 'customer' },
    { field: 'region', headerName: 'Market' },
    { field: 'quantity', editable: true },
    { field: 'status' },
  ],
  rowData: [],
  animateRows: false,
  readOnlyEdit: true,
  rowSelection: { mode: 'multiRow' },
  getRowId: ({ data }) => data.id,
  onRowClicked: ({ data }) => (details.textContent = `Showing ${data.id}`),
  onSelectionChanged: () => (ship.disabled = !grid.getSelectedRows().length),
  async onCellEditRequest({ data, newValue }) {
    const order = await request('PATCH', `/orders/${data.id}`, { quantity: newValue });
    if (order) grid.applyTransaction({ update: [order] });
  },
});

async function load() {
  const orders = await request('GET', `/orders${region.value && `?region=${region.value}`}`);
  if (!orders) return;
  grid.setGridOption('rowData', orders);
  summary.textContent = `${orders.length} orders`;
}

function filter(text) {
  search.value = text;
  clear.style.visibility = text ? 'visible' : 'hidden';
  grid.setGridOption('quickFilterText', text);
}

search.oninput = () => filter(search.value);
clear.onclick = () => filter('');
region.onchange = refresh.onclick = load;
ship.onclick = async () => {
  const shipment = await request('POST', '/shipments', { ids: grid.getSelectedRows().map(({ id }) => id) });
  if (!shipment) return;
  summary.textContent = `${shipment.orders.length} shipped`;
  grid.applyTransaction({ update: shipment.orders });
};
load();
