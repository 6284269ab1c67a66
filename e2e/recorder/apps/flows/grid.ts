// Flows on AG Grid.
import { button, role, text, type Flow } from './flow';

const SHIP = button('Ship selected');

const cell = (order: string, column: string) => `[row-id="${order}"] [col-id="${column}"]`;
const checkboxOf = (order: string) => `[row-id="${order}"] [type=checkbox]`;

export const GRID: Flow[] = [
  {
    name: 'AG Grid: edit a cell',
    path: '/orders',
    async act(user) {
      await user.doubleClick(cell('SO-1004', 'quantity'));
      await user.press('Control+a');
      await user.type('25\n');
    },
    intended: { 'SO-1004 quantity': 25 },
  },
  {
    name: 'AG Grid: type over cells, with Tab',
    path: '/orders',
    async act(user) {
      await user.typeInto(cell('SO-1002', 'quantity'), '12');
      await user.press('Tab');
      await user.type('340\n');
    },
    intended: { 'SO-1002 quantity': 12, 'SO-1002 price': 340 },
  },
  {
    name: 'AG Grid: sort, and choose in a cell',
    path: '/orders',
    async act(user) {
      await user.click(text('Price'));
      await user.doubleClick(cell('SO-1974', 'status'));
      await user.click('.ag-cell-editor .ag-picker-field-wrapper');
      await user.click(role('option', 'Held'));
    },
    intended: { 'SO-1974 status': 'Held' },
  },
  {
    name: 'AG Grid: filter a column',
    path: '/orders',
    async act(user) {
      await user.click('[col-id=customer] .ag-header-cell-filter-button');
      await user.typeInto(`getByPlaceholder('Filter...').first()`, 'zenith');
      await user.see(checkboxOf('SO-1641'));
      await user.press('Escape');
      await user.click(checkboxOf('SO-1641'));
      await user.click(SHIP);
    },
    intended: { shipped: ['SO-1641'] },
  },
  {
    name: 'AG Grid: a row far down',
    path: '/orders',
    async act(user) {
      await user.wheelTo(cell('SO-1180', 'order'), '#root', 4);
      await user.click(checkboxOf('SO-1180'));
      await user.click(SHIP);
    },
    intended: { shipped: ['SO-1180'] },
  },
];
