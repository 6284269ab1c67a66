// Where Monaco finds the words that it suggests.
import 'monaco-editor/editor/editor.worker';
