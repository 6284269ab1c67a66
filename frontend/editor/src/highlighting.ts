// TypeScript highlighting, as class names that style/editor.css colours from the theme.
import { typescriptLanguage } from '@codemirror/lang-javascript';
import { syntaxHighlighting } from '@codemirror/language';
import { tagHighlighter, tags } from '@lezer/highlight';

const classes = tagHighlighter([
  { tag: tags.keyword, class: 'syntax-keyword' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.typeName],
    class: 'syntax-function',
  },
  { tag: [tags.string, tags.regexp], class: 'syntax-string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'syntax-literal' },
  { tag: tags.comment, class: 'syntax-comment' },
]);

export const highlighting = [typescriptLanguage, syntaxHighlighting(classes)];
