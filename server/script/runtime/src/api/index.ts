// Completes the API's classes. Import this first: it loads them in an order in which each base comes before its heirs.
import './element-handle';
import { APIRequestContext } from './api-request';
import { Browser, BrowserType, Selectors } from './browser';
import { BrowserContext } from './browser-context';
import { Frame } from './frame';
import { Page } from './page';
import { addSelectorMethods } from './selector-methods';
import { Tracing } from './tracing';
import { addUnsupportedMembers } from './unsupported';

export function completeApi(): void {
  addSelectorMethods(Page.prototype);
  addSelectorMethods(Frame.prototype);
  addUnsupportedMembers('page', Page.prototype);
  addUnsupportedMembers('frame', Frame.prototype);
  addUnsupportedMembers('browserContext', BrowserContext.prototype);
  addUnsupportedMembers('tracing', Tracing.prototype);
  addUnsupportedMembers('browser', Browser.prototype);
  addUnsupportedMembers('browserType', BrowserType.prototype);
  addUnsupportedMembers('apiRequestContext', APIRequestContext.prototype);
  addUnsupportedMembers('selectors', Selectors.prototype);
}
