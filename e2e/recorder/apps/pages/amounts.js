// An invoice's amounts in AutoNumeric, saved as its raw values.
import AutoNumeric from 'autonumeric';
import { saveOnSubmit } from './save';

const amount = new AutoNumeric('#amount', 'dollar');
const shipping = new AutoNumeric('#shipping', 1250, 'euro');
saveOnSubmit(() => ({ amount: amount.getNumericString(), shipping: shipping.getNumericString() }));
