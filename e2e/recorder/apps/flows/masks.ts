// Flows on AutoNumeric and Inputmask.
import { button, type Flow } from './flow';

const SAVE = button('Save');

export const MASKS: Flow[] = [
  {
    name: 'AutoNumeric: type an amount',
    path: '/invoice',
    async act(user) {
      await user.typeInto('#amount', '12345.67');
      await user.click(SAVE);
    },
    intended: { amount: '12345.67', shipping: '1250' },
  },
  {
    name: 'AutoNumeric: mend a slip, and type over an amount',
    path: '/invoice',
    async act(user) {
      await user.typeInto('#amount', '4809');
      await user.press('Backspace', '0', 'Tab');
      await user.type('19,9\n');
    },
    intended: { amount: '4800', shipping: '19.9' },
  },
  {
    name: 'Inputmask: a phone number and a date',
    path: '/contact',
    async act(user) {
      await user.typeInto('#phone', '4155550132');
      await user.press('Tab');
      await user.type('24031990');
      await user.click(SAVE);
    },
    intended: { phone: '4155550132', birthday: '1990-03-24', plate: 'KL4821' },
  },
  {
    name: 'Inputmask: change the end of a value',
    path: '/contact',
    async act(user) {
      await user.click('#plate');
      await user.press('Backspace', 'Backspace');
      await user.type('70');
      await user.click(SAVE);
    },
    intended: { phone: '', birthday: '', plate: 'KL4870' },
  },
];
