// A script in Monaco, saved as its model's text.
/* global document, self, Worker */
import { editor } from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/javascript/register';
import { saveOnSubmit } from './save';

self.MonacoEnvironment = { getWorker: () => new Worker('/assets/monaco-worker.js') };
const value = ['function total(prices) {', '  const discount = 5;', '  return sum(prices);', '}'].join('\n');
const view = editor.create(document.getElementById('root'), { value, language: 'javascript', tabSize: 2 });
saveOnSubmit(() => ({ lines: view.getModel().getLinesContent() }));
