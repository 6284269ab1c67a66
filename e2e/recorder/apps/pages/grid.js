// A thousand orders in AG Grid. Each edit is saved at once.
/* global document */
import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { save } from './save';

const BRANDS = 'Acme Birch Cobalt Delta Ember Fjord Granite Harbor Iris Juniper'.split(' ');
const rowData = Array.from({ length: 1000 }, (_, index) => ({
  order: `SO-${1001 + index}`,
  customer: index === 640 ? 'Zenith Mills' : `${BRANDS[index % BRANDS.length]} Labs`,
  quantity: 1 + (index % 9),
  price: 100 + ((index * 37) % 1000),
  status: 'Open',
}));

ModuleRegistry.registerModules([AllCommunityModule]);
const grid = createGrid(document.getElementById('root'), {
  columnDefs: [
    { field: 'order' },
    { field: 'customer', filter: true },
    { field: 'quantity', editable: true },
    { field: 'price', editable: true },
    {
      field: 'status',
      editable: true,
      cellEditor: 'agSelectCellEditor',
      cellEditorParams: { values: ['Open', 'Packed', 'Held'] },
    },
  ],
  rowData,
  rowSelection: { mode: 'multiRow', selectAll: 'filtered' },
  getRowId: ({ data }) => data.order,
  onCellValueChanged: ({ data, colDef, newValue }) => save({ [`${data.order} ${colDef.field}`]: newValue }),
});
document.querySelector('#ship').onclick = () => save({ shipped: grid.getSelectedRows().map(({ order }) => order) });
