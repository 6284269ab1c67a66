// The parts of Playwright's private objects that the hook touches, as they are from 1.45 to 1.66.

import type { FullConfig, FullProject } from '@playwright/test/reporter';
import type { TestInfo } from '@playwright/test';
import type { Origin, StackFrame, TestRef } from './generated';

export type Params = Record<string, unknown>;

/** What a client knows of a call, and its messages do not say. */
export interface Annotation {
  stack: StackFrame[];
  origins?: Origin[];
  test?: TestRef;
  /** An error that has ended a test of pytest's. */
  failure?: { message: string; stack: StackFrame[] };
}

/** From a client, in any language, to Playwright's server. */
export interface Message {
  id: number | string;
  guid: string;
  method: string;
  params?: Params;
  metadata?: { internal?: boolean; location?: StackFrame; stepId?: string; timeout?: number };
  footlight?: Annotation;
}

export interface Reply {
  id: number | string;
  result?: Params;
  error?: { error?: { message: string; name: string } };
  errorDetails?: Params;
  log?: string[];
}

export interface ServerEvent {
  id?: undefined;
  method: string;
  params?: Params;
}

export interface DispatcherConnection {
  dispatch(message: Message): Promise<void>;
  onmessage(message: Reply | ServerEvent): void;
  _dispatcherByGuid?: Map<string, Dispatcher>;
  _dispatchers?: Map<string, Dispatcher>;
  /** From 1.62 on, when a call can be aborted. */
  _activeProgressControllers?: unknown;
}

export interface Dispatcher {
  _type: string;
  _object: ServerObject;
}

export interface ServerObject {
  guid: string;
  attribution?: { browser?: ServerBrowser; context?: ServerContext; page?: ServerPage };
  instrumentation?: { addListener(listener: object, context: null): void };
}

export interface ServerFrame extends ServerObject {
  _id: string;
}

export interface CdpSession {
  send(method: string, params?: Params): Promise<Params>;
}

export interface ServerRequest {
  method(): string;
  url(): string;
  resourceType(): string;
  /** That of a service worker has none. */
  frame(): ServerFrame | null;
  isNavigationRequest(): boolean;
  redirectedFrom(): ServerRequest | null;
  failure(): { errorText: string } | null;
}

export interface ServerResponse {
  request(): ServerRequest;
  status(): number;
  headerValue(lowerCaseName: string): string | undefined;
}

interface ChromiumPage {
  _targetId?: string;
  _networkManager?: { _requestIdToRequest?: Map<string, { request: ServerRequest; session: CdpSession }> };
}

export interface ServerPage extends ServerObject {
  mainFrame(): ServerFrame;
  isClosed(): boolean;
  delegate?: ChromiumPage;
  _delegate?: ChromiumPage;
  /** Before 1.53, when the server still knew the default timeouts. */
  _timeoutSettings?: { timeout(options: object): number };
}

export interface ServerContext extends ServerObject {
  pages(): ServerPage[];
  on(event: 'request' | 'requestfailed', listener: (request: ServerRequest) => void): void;
  on(event: 'response', listener: (response: ServerResponse) => void): void;
  on(event: 'requestfinished', listener: (ended: { request: ServerRequest }) => void): void;
  selectors(): { testIdAttributeName(): string };
  _options: { baseURL?: string; httpCredentials?: unknown };
}

export interface CdpMessage {
  id?: number;
  method?: string;
  params?: Params;
  result?: Params;
  sessionId?: string;
}

export interface ServerBrowser extends ServerObject {
  options: { name: string; isChromium?: boolean };
  once(event: 'disconnected', listener: () => void): void;
  _crPages?: Map<string, { _mainFrameSession: { _client: CdpSession } }>;
  _connection?: { _transport: { send(message: CdpMessage): void; onmessage?: (message: CdpMessage) => void } };
}

export interface ClientConnection {
  onmessage(message: Message): void;
  dispatch(message: Reply | ServerEvent): void;
  sendMessageToServer(...args: unknown[]): Promise<unknown>;
  _objects: Map<string, unknown>;
}

export interface Step {
  stepId: string;
  category: string;
  title: string;
  apiName?: string;
  steps: Step[];
  endWallTime?: number;
}

export interface Running {
  start: number;
  deadline: number;
  timer?: NodeJS.Timeout;
  slot: { timeout: number };
}

export interface TimeoutManager {
  _running?: Running;
  _updateTimeout(running: Running): void;
  withRunnable(runnable: unknown, work: () => Promise<unknown>): Promise<unknown>;
}

export interface RunningTest extends TestInfo {
  _steps: Step[];
  _timeoutManager: TimeoutManager;
  _projectInternal: InternalProject;
}

export interface InternalProject {
  id: string;
  project: FullProject;
  deps: InternalProject[];
  teardown?: InternalProject;
  expect: { timeout?: number };
}

export interface InternalConfig {
  config: FullConfig;
  projects: InternalProject[];
}
