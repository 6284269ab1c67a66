// An article's editor, made of Quill and a plain form.
/* global document, location, FormData */
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { request } from './request';

const [form, dialog, progress, problem, consent] = ['form', 'dialog', '#progress', '#problem', '#consent'].map(
  selector => document.querySelector(selector),
);
const quill = new Quill('#editor', { theme: 'snow' });
const fields = () => ({ ...Object.fromEntries(new FormData(form)), html: quill.getSemanticHTML() });

async function load() {
  consent.hidden = !(await request('GET', '/consent'))?.required;
  const article = await request('GET', '/articles/1');
  if (!article) return;
  for (const name of ['title', 'slug', 'category']) form.elements[name].value = article[name];
  quill.setContents(quill.clipboard.convert({ html: article.html }));
}

quill.on('text-change', () => (progress.textContent = ''));
consent.querySelector('button').onclick = () => (consent.hidden = true);
document.getElementById('history').onclick = () => dialog.showModal();
document.getElementById('restore').onclick = () => {
  quill.setText('An older draft.');
  dialog.close();
};
document.getElementById('save').onclick = async () => {
  progress.textContent = 'Saving…';
  const saved = await request('PUT', '/articles/1', fields());
  if (!saved) return;
  form.dataset.revision = saved.article.revision;
  progress.textContent = 'Draft saved';
};
form.onsubmit = async event => {
  event.preventDefault();
  const isShort = quill.getText().trim().split(/\s+/).length < 5;
  problem.textContent = isShort ? 'Write at least five words first.' : '';
  if (!isShort && (await request('POST', '/articles/1/publish', fields()))) location.assign('/published?id=1');
};
load();
