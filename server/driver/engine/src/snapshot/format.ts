// The markup of Playwright's traces. A node is a text or `[tag, attributes, ...children]`, and `[[n, i]]` stands for
// node `i` of the snapshot `n` before, whose own nodes are counted as each ends.

export type Attributes = Record<string, string>;

// What no attribute of the page says is kept under these names.
export const VALUE = '__playwright_value_';
export const CHECKED = '__playwright_checked_';
export const SELECTED = '__playwright_selected_';
export const SCROLL_TOP = '__playwright_scroll_top_';
export const SCROLL_LEFT = '__playwright_scroll_left_';
export const CURRENT_SRC = '__playwright_current_src__';
export const POPOVER_OPEN = '__playwright_popover_open_';
/** `modal` or `true`. */
export const DIALOG_OPEN = '__playwright_dialog_open_';
/** On the body. */
export const CUSTOM_ELEMENTS = '__playwright_custom_elements__';
/** On a `template` that stands for its parent's shadow root. */
export const SHADOW_ROOT = '__playwright_shadow_root_';
/** On a `template` that stands for an adopted style sheet. */
export const STYLE_SHEET = '__playwright_style_sheet_';
/** `visible` or `true`. Playwright keeps neither this nor the next, and its viewer ignores them. */
export const FOCUSED = '__footlight_focused_';
export const INDETERMINATE = '__footlight_indeterminate_';

export const RESERVED_NAME = /^__(playwright|footlight)_/i;
/** A frame's `src` is this and its key. */
export const FRAME_PREFIX = '/snapshot/';

/** As much of a URL as relative ones need. The rest may hold a token. */
export const baseOf = (url: string): string => url.replace(/[?#].*/s, '').replace(/^(\w+:\/\/)[^/]*@/, '$1');
