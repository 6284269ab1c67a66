// Flows on Quill and Monaco.
import { button, type Flow } from './flow';

const SAVE = button('Save');
const ARTICLE = '.ql-editor';
const SCRIPT = '.view-lines';

export const EDITORS: Flow[] = [
  {
    name: 'Quill: type in the middle',
    path: '/article',
    async act(user) {
      await user.typeInto(await user.word(ARTICLE, 'built', 1), ' and shipped');
      await user.click(SAVE);
    },
    intended: {
      ops: [{ insert: 'Spring update\nHere is what we built and shipped this spring.\nThanks for reading.\n' }],
    },
  },
  {
    name: 'Quill: a bold word and a heading',
    path: '/article',
    async act(user) {
      await user.doubleClick(await user.word(ARTICLE, 'built'));
      await user.click('.ql-bold');
      await user.click(await user.word(ARTICLE, 'update'));
      await user.click('.ql-header .ql-picker-label');
      await user.click('.ql-picker-item[data-value="2"]');
      await user.click(SAVE);
    },
    intended: {
      ops: [
        { insert: 'Spring update' },
        { insert: '\n', attributes: { header: 2 } },
        { insert: 'Here is what we ' },
        { insert: 'built', attributes: { bold: true } },
        { insert: ' this spring.\nThanks for reading.\n' },
      ],
    },
  },
  {
    name: 'Quill: a list and italics by keys',
    path: '/article',
    async act(user) {
      await user.typeInto(await user.word(ARTICLE, 'spring.', 1), '\n- Search\n');
      await user.press('Control+i');
      await user.type('Exports');
      await user.click(SAVE);
    },
    intended: {
      ops: [
        { insert: 'Spring update\nHere is what we built this spring.\nSearch' },
        { insert: '\n', attributes: { list: 'bullet' } },
        { insert: 'Exports', attributes: { italic: true } },
        { insert: '\n', attributes: { list: 'bullet' } },
        { insert: 'Thanks for reading.\n' },
      ],
    },
  },
  {
    name: 'Monaco: a new line, with brackets that close themselves',
    path: '/script',
    async act(user) {
      await user.click(await user.word(SCRIPT, 'discount'));
      await user.press('End');
      await user.type('\ncheck([1, 2]);');
      await user.click(SAVE);
    },
    intended: {
      lines: ['function total(prices) {', '  const discount = 5;', '  check([1, 2]);', '  return sum(prices);', '}'],
    },
  },
  {
    name: 'Monaco: replace a word, and take a suggestion',
    path: '/script',
    async act(user) {
      await user.see(`${SCRIPT} span:text-is("return")`);
      await user.doubleClick(await user.word(SCRIPT, 'sum'));
      await user.type('add');
      await user.press('End', 'ArrowLeft');
      await user.type(' - disc');
      await user.see('.suggest-widget .focused:has-text("discount")');
      await user.press('Enter');
      await user.click(SAVE);
    },
    intended: { lines: ['function total(prices) {', '  const discount = 5;', '  return add(prices) - discount;', '}'] },
  },
];
