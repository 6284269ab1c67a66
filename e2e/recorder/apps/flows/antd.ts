// Flows on Ant Design.
import { button, role, text, MID_NEXT_MONTH, type Flow } from './flow';

const BOOK = button('Book');

const option = (name: string) => `.ant-select-item-option[title="${name}"]`;
const inRow = (name: string, what: string) => `tr:has-text("${name}") ${what}`;

export const ANTD: Flow[] = [
  {
    name: 'Ant Design: a searchable select',
    path: '/booking',
    async act(user) {
      await user.typeInto('#country', 'po');
      await user.click(option('Portugal'));
      await user.click(BOOK);
    },
    intended: { country: 'Portugal' },
  },
  {
    name: 'Ant Design: an option far down a select',
    path: '/booking',
    async act(user) {
      await user.click('#country');
      await user.wheelTo(option('Sweden'), '.ant-select-dropdown');
      await user.click(option('Sweden'));
      await user.click(BOOK);
    },
    intended: { country: 'Sweden' },
  },
  {
    name: 'Ant Design: a multiple select and a cascader',
    path: '/booking',
    async act(user) {
      await user.click('.ant-select-multiple');
      await user.click(option('Sauna'));
      await user.click(option('Breakfast'));
      await user.press('Escape');
      await user.click('#room');
      await user.click(text('South'));
      await user.click(text('Suite'));
      await user.click(BOOK);
    },
    intended: { extras: ['Sauna', 'Breakfast'], room: ['South', 'Suite'] },
  },
  {
    name: 'Ant Design: a date picker',
    path: '/booking',
    async act(user) {
      await user.click('#arrival');
      await user.click('.ant-picker-header-next-btn');
      await user.click(`[title="${MID_NEXT_MONTH}"]`);
      await user.click(BOOK);
    },
    intended: { arrival: MID_NEXT_MONTH },
  },
  {
    name: 'Ant Design: sort a table, turn a page, select rows',
    path: '/members',
    async act(user) {
      await user.click(text('Visits'));
      await user.click('.ant-pagination-item-2');
      await user.click(inRow('Chen Brandt', '[type=checkbox]'));
      await user.click(inRow('Ada Silva', '[type=checkbox]'));
      await user.click(button('Archive'));
    },
    intended: { archived: ['Ada Silva', 'Chen Brandt'] },
  },
  {
    name: 'Ant Design: remove a row and confirm',
    path: '/members',
    async act(user) {
      await user.click(inRow('Emil Brandt', 'button'));
      await user.click(button('Yes'));
    },
    intended: { removed: 'Emil Brandt' },
  },
  {
    name: 'Ant Design: a form in a modal',
    path: '/members',
    async act(user) {
      await user.click(button('New member'));
      await user.typeInto('#name', 'Ines Novak');
      await user.press('Tab');
      await user.type('2');
      await user.click(text('Yearly'));
      await user.click('#newsletter');
      await user.click(button('Save'));
    },
    intended: { added: { name: 'Ines Novak', guests: 2, plan: 'Yearly', newsletter: true } },
  },
  {
    name: 'Ant Design: a menu that opens on hover',
    path: '/members',
    async act(user) {
      await user.point(button('More'));
      await user.click(role('menuitem', 'Export CSV'));
    },
    intended: { job: 'Export CSV' },
  },
  {
    name: 'Ant Design: a one-time code',
    path: '/code',
    async act(user) {
      await user.typeInto(`locator('.ant-otp input').first()`, '481516');
      await user.click(button('Confirm'));
    },
    intended: { code: '481516' },
  },
];
