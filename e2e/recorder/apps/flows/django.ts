// Flows on the Django admin.
import type { User } from '../user';
import { button, link, text, MID_NEXT_MONTH, type Flow } from './flow';

const EVENT = '/admin/agenda/event/1/change/';
const ORDERS = '/admin/shop/order/';
const SAVE = '[name=_save]';

const checkboxOf = (row: string) => `tr:has-text("${row}") .action-select`;
const shipped = (...ids: number[]) => Object.fromEntries(ids.map(id => [`Order ${id}`, { status: 'SHIPPED' }]));

async function runAction(user: User, action: string): Promise<void> {
  await user.choose('[name=action]', action);
  await user.click(button('Go'));
}

export const DJANGO: Flow[] = [
  {
    name: 'Django: add with the calendar and the clock',
    path: '/admin/agenda/event/',
    async act(user) {
      await user.click('.object-tools .addlink');
      await user.arriveAt(/add/);
      await user.typeInto('#id_name', 'Winter gala');
      await user.click('#calendarlink0');
      await user.click('.calendarnav-next');
      await user.click(link('15'));
      await user.click('#clocklink0');
      await user.click(link('Noon'));
      await user.click(SAVE);
    },
    intended: {
      'Event 4': {
        name: 'Winter gala',
        slug: 'winter-gala',
        day: MID_NEXT_MONTH,
        doors: '12:00:00',
        seats: 50,
        topics: [],
      },
    },
  },
  {
    name: 'Django: edit, with Tab and a folded section',
    path: '/admin/shop/customer/',
    async act(user) {
      await user.click(link('Chen Brandt'));
      await user.arriveAt(/change/);
      await user.click('#id_email');
      await user.press('Control+a');
      await user.type('chen@example.org');
      await user.press('Tab');
      await user.type('900');
      await user.click(text('Back office'));
      await user.typeInto('#id_notes', 'Pays late.');
      await user.click(SAVE);
    },
    intended: { 'Customer 3': { email: 'chen@example.org', credit_limit: 900, notes: 'Pays late.' } },
  },
  {
    name: 'Django: filter, and act on all',
    path: ORDERS,
    async act(user) {
      await user.click(link('Packed'));
      await user.arriveAt(/PACKED/);
      await user.click('#action-toggle');
      await runAction(user, 'Mark as shipped');
    },
    intended: shipped(2, 6, 10),
  },
  {
    name: 'Django: search and delete',
    path: '/admin/shop/customer/',
    async act(user) {
      await user.typeInto('#searchbar', 'hugo weiss\n');
      await user.arriveAt(/q=/);
      await user.click(link('Hugo Weiss'));
      await user.click('.deletelink');
      await user.click('#content [type=submit]');
    },
    intended: { 'Customer 58': null },
  },
  {
    name: 'Django: a bulk action on a range, with Shift',
    path: ORDERS,
    async act(user) {
      await user.click(checkboxOf('WEB-2004'));
      await user.click(checkboxOf('WEB-2006'), { holding: 'Shift' });
      await runAction(user, 'Mark as shipped');
    },
    intended: shipped(4, 5, 6),
  },
  {
    name: 'Django: edit in the list',
    path: '/admin/agenda/event/',
    async act(user) {
      await user.doubleClick(['tr:has-text("Summer school") [type=number]', { x: 12, y: 12 }]);
      await user.type('120');
      await user.click(SAVE);
    },
    intended: { 'Event 2': { seats: 120 } },
  },
  {
    name: 'Django: two lists, by double click',
    path: EVENT,
    async act(user) {
      await user.turnWheel(3);
      await user.doubleClick('#id_topics_from [title=Finance]');
      await user.doubleClick('#id_topics_from [title=Security]');
      await user.click(SAVE);
    },
    intended: { 'Event 1': { topics: [2, 5] } },
  },
  {
    name: 'Django: two lists, by filter and arrow',
    path: EVENT,
    async act(user) {
      await user.typeInto('#id_topics_input', 'ing');
      await user.click('#id_topics_from [title=Hiring]');
      await user.click('#id_topics_from [title=Testing]', { holding: 'Control' });
      await user.click('#id_topics_add');
      await user.click(SAVE);
    },
    intended: { 'Event 1': { topics: [3, 6] } },
  },
  {
    name: 'Django: a related object in a popup',
    path: EVENT,
    async act(user) {
      await user.click('#add_id_venue');
      await user.followTabs(2);
      await user.typeInto('#id_name', 'Boat house');
      await user.choose('#id_city', 'Oslo');
      await user.click(SAVE);
      await user.followTabs(1);
      await user.click(SAVE);
    },
    intended: { 'Venue 3': { name: 'Boat house', city: 2 }, 'Event 1': { venue: 3 } },
  },
  {
    name: 'Django: a popup from a popup',
    path: EVENT,
    async act(user) {
      await user.click('#add_id_venue');
      await user.followTabs(2);
      await user.typeInto('#id_name', 'Glass house');
      await user.click('#add_id_city');
      await user.followTabs(3);
      await user.typeInto('#id_name', 'Ghent');
      await user.click(SAVE);
      await user.followTabs(2);
      await user.click(SAVE);
      await user.followTabs(1);
      await user.click(SAVE);
    },
    intended: { 'City 3': { name: 'Ghent' }, 'Venue 3': { name: 'Glass house', city: 3 }, 'Event 1': { venue: 3 } },
  },
  {
    name: 'Django: autocomplete',
    path: `${ORDERS}add/`,
    async act(user) {
      await user.typeInto('#id_reference', 'WEB-3000');
      await user.typeInto('.select2-selection', 'novak');
      await user.click('.select2-results__option:text-is("Emil Novak")');
      await user.click(SAVE);
    },
    intended: { 'Order 13': { reference: 'WEB-3000', customer: 35, status: 'NEW' } },
  },
  {
    name: 'Django: add inline rows',
    path: EVENT,
    async act(user) {
      for (const [row, [name, minutes]] of (
        [
          ['Welcome', '10'],
          ['Keynote', '45'],
        ] as const
      ).entries()) {
        await user.click(text('Add another Talk'));
        await user.typeInto(`#id_talk_set-${row}-name`, name);
        await user.press('Tab');
        await user.type(minutes);
      }
      await user.click(SAVE);
    },
    intended: {
      'Talk 1': { name: 'Welcome', event: 1, minutes: 10 },
      'Talk 2': { name: 'Keynote', event: 1, minutes: 45 },
    },
  },
];
