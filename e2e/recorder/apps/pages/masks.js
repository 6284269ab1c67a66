// A contact's details in Inputmask, saved as its unmasked values.
import Inputmask from 'inputmask';
import { saveOnSubmit } from './save';

const MASKS = {
  phone: { mask: '(999) 999-9999' },
  birthday: { alias: 'datetime', inputFormat: 'dd/MM/yyyy', outputFormat: 'yyyy-MM-dd' },
  plate: { mask: 'AA-9999' },
};
const fields = Object.entries(MASKS).map(([id, options]) => [id, new Inputmask(options).mask(`#${id}`)]);
saveOnSubmit(() => Object.fromEntries(fields.map(([id, mask]) => [id, mask.unmaskedvalue()])));
