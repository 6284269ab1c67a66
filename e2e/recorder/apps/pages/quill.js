// An article in Quill, saved as its Delta.
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { saveOnSubmit } from './save';

const quill = new Quill('#root', { theme: 'snow' });
quill.setText('Spring update\nHere is what we built this spring.\nThanks for reading.\n');
saveOnSubmit(() => ({ ops: quill.getContents().ops }));
