// Playwright's API as data. `node --import tsx e2e/language/declared-api.ts` rewrites it from the type declarations.
// A heading lists the types that have the members under it. `?` is optional, `!` a boolean, `=` lists a string's values,
// braces list an object's fields, and `-` marks what Footlight does not support.
export const API_TABLE = `
# Locator
async evaluate(pageFunction, arg?, options?{timeout signal exposeFunctions!}) Data
async evaluateHandle(pageFunction, arg?, options?{timeout signal exposeFunctions!}) JSHandle
async evaluateAll(pageFunction, arg?) Data
async waitForFunction(pageFunction, arg?, options?{timeout signal})
async elementHandle(options?{timeout signal}) ElementHandle
async highlight(options?{style}) Data
toString() string
async all() Locator[]
async allInnerTexts() string[]
async allTextContents() string[]
and(locator) Locator
async blur(options?{signal timeout})
async boundingBox(options?{signal timeout}) Data
async clear(options?{force! noWaitAfter! signal timeout})
contentFrame() FrameLocator
async count() number
describe(description) Locator
description() string
async dispatchEvent(type, eventInit?, options?{signal timeout})
async dragTo(target, options?{force! noWaitAfter! scroll=auto|none signal sourcePosition steps targetPosition timeout trial!})
async drop(payload{files data}, options?{position signal timeout})
async elementHandles() ElementHandle[]
filter(options?{has hasNot hasNotText hasText visible!}) Locator
first() Locator
async focus(options?{signal timeout})
async getAttribute(name, options?{signal timeout}) string
async innerHTML(options?{signal timeout}) string
async innerText(options?{signal timeout}) string
async inputValue(options?{signal timeout}) string
async isChecked(options?{signal timeout}) boolean
async isDisabled(options?{signal timeout}) boolean
async isEditable(options?{signal timeout}) boolean
async isEnabled(options?{signal timeout}) boolean
async isHidden(options?{timeout}) boolean
async isVisible(options?{timeout}) boolean
last() Locator
async normalize() Locator
nth(index) Locator
or(locator) Locator
async pressSequentially(text, options?{delay noWaitAfter! signal timeout})
async textContent(options?{signal timeout}) string
visible() Locator
async waitFor(options?{signal state=attached|detached|visible|hidden timeout})
within(locator) Locator
# Locator Page
async ariaSnapshot(options?{boxes! depth mode=ai|default signal timeout}) string
async ariaSnapshotJSON(options?{boxes! depth mode=ai|default signal timeout}) Data
async hideHighlight()
# Locator ElementHandle
async check(options?{force! noWaitAfter! position scroll=auto|none signal timeout trial!})
async click(options?{button=left|right|middle clickCount delay force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal steps timeout trial!})
async dblclick(options?{button=left|right|middle delay force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal steps timeout trial!})
async fill(value, options?{force! noWaitAfter! signal timeout})
async hover(options?{force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal timeout trial!})
async press(key, options?{delay noWaitAfter! signal timeout})
async screenshot(options?{animations=disabled|allow caret=hide|initial mask maskColor omitBackground! path quality scale=css|device signal style timeout type=png|jpeg|webp}) Data
async scrollIntoViewIfNeeded(options?{signal timeout})
async selectOption(values{value label index}, options?{force! noWaitAfter! signal timeout}) string[]
async selectText(options?{force! signal timeout})
async setChecked(checked!, options?{force! noWaitAfter! position scroll=auto|none signal timeout trial!})
async setInputFiles(files{name mimeType buffer}, options?{noWaitAfter! signal timeout})
async tap(options?{force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal timeout trial!})
async type(text, options?{delay noWaitAfter! signal timeout})
async uncheck(options?{force! noWaitAfter! position scroll=auto|none signal timeout trial!})
# Locator FrameLocator
frameLocator(selector) FrameLocator
locator(selectorOrLocator, options?{has hasNot hasNotText hasText}) Locator
# Locator Page Frame FrameLocator
getByAltText(text, options?{exact!}) Locator
getByLabel(text, options?{exact!}) Locator
getByPlaceholder(text, options?{exact!}) Locator
getByRole(role=alert|alertdialog|application|article|banner|blockquote|button|caption|cell|checkbox|code|columnheader|combobox|complementary|contentinfo|definition|deletion|dialog|directory|document|emphasis|feed|figure|form|generic|grid|gridcell|group|heading|img|insertion|link|list|listbox|listitem|log|main|marquee|math|meter|menu|menubar|menuitem|menuitemcheckbox|menuitemradio|navigation|none|note|option|paragraph|presentation|progressbar|radio|radiogroup|region|row|rowgroup|rowheader|scrollbar|search|searchbox|separator|slider|spinbutton|status|strong|subscript|superscript|switch|tab|table|tablist|tabpanel|term|textbox|time|timer|toolbar|tooltip|tree|treegrid|treeitem, options?{checked! description disabled! exact! expanded! includeHidden! level name pressed! selected!}) Locator
getByTestId(testId) Locator
getByText(text, options?{exact!}) Locator
getByTitle(text, options?{exact!}) Locator
# Locator Frame Dialog Download FileChooser ConsoleMessage WebError
page() Page
# Page Frame ElementHandle JSHandle
async evaluate(pageFunction, arg?, options?{exposeFunctions!}) Data
async evaluateHandle(pageFunction, arg?, options?{exposeFunctions!}) JSHandle
# Page BrowserContext
async addInitScript(script{path content}, arg?, options?{exposeFunctions!}) Data
async exposeBinding(name, playwrightBinding) Data
async exposeFunction(name, callback) Data
async route(url, handler, options?{times}) Data
async routeFromHAR(har, options?{notFound=abort|fallback update! updateContent=embed|attach updateMode=full|minimal url})
async routeWebSocket(url, handler)
setDefaultNavigationTimeout(timeout)
setDefaultTimeout(timeout)
async setExtraHTTPHeaders(headers)
async unroute(url, handler?)
async unrouteAll(options?{behavior=wait|ignoreErrors|default})
clock Clock
request APIRequestContext
# Page Frame ElementHandle
async $(selector, options?{strict!}) ElementHandle
async $$(selector) Data
async $eval(selector, pageFunction, arg?) Data
async $$eval(selector, pageFunction, arg?) Data
async waitForSelector(selector, options?{signal state=attached|detached|visible|hidden strict! timeout state=visible|attached}) ElementHandle
# Page Frame
async waitForFunction(pageFunction, arg?, options?{polling=raf signal timeout}) JSHandle
async addScriptTag(options?{content path type url}) ElementHandle
async addStyleTag(options?{content path url}) ElementHandle
async check(selector, options?{force! noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async click(selector, options?{button=left|right|middle clickCount delay force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async content(options?{includeShadow!}) string
async dblclick(selector, options?{button=left|right|middle delay force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async dispatchEvent(selector, type, eventInit?, options?{signal strict! timeout})
async dragAndDrop(source, target, options?{force! noWaitAfter! scroll=auto|none signal sourcePosition steps strict! targetPosition timeout trial!})
async fill(selector, value, options?{force! noWaitAfter! signal strict! timeout})
async focus(selector, options?{signal strict! timeout})
frameLocator(selector?) FrameLocator
async getAttribute(selector, name, options?{signal strict! timeout}) string
async goto(url, options?{referer signal timeout waitUntil=load|domcontentloaded|networkidle|commit}) Response
async hover(selector, options?{force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async innerHTML(selector, options?{signal strict! timeout}) string
async innerText(selector, options?{signal strict! timeout}) string
async inputValue(selector, options?{signal strict! timeout}) string
async isChecked(selector, options?{signal strict! timeout}) boolean
async isDisabled(selector, options?{signal strict! timeout}) boolean
async isEditable(selector, options?{signal strict! timeout}) boolean
async isEnabled(selector, options?{signal strict! timeout}) boolean
async isHidden(selector, options?{strict! timeout}) boolean
async isVisible(selector, options?{strict! timeout}) boolean
locator(selector, options?{has hasNot hasNotText hasText}) Locator
async press(selector, key, options?{delay noWaitAfter! signal strict! timeout})
async selectOption(selector, values{value label index}, options?{force! noWaitAfter! signal strict! timeout}) string[]
async setChecked(selector, checked!, options?{force! noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async setContent(html, options?{signal timeout waitUntil=load|domcontentloaded|networkidle|commit})
async setInputFiles(selector, files{name mimeType buffer}, options?{noWaitAfter! signal strict! timeout})
async tap(selector, options?{force! modifiers=Alt|Control|ControlOrMeta|Meta|Shift noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async textContent(selector, options?{signal strict! timeout}) string
async title() string
async type(selector, text, options?{delay noWaitAfter! signal strict! timeout})
async uncheck(selector, options?{force! noWaitAfter! position scroll=auto|none signal strict! timeout trial!})
async waitForLoadState(state?=load|domcontentloaded|networkidle, options?{signal timeout})
async waitForNavigation(options?{signal timeout url waitUntil=load|domcontentloaded|networkidle|commit}) Response
async waitForTimeout(timeout)
async waitForURL(url, options?{signal timeout waitUntil=load|domcontentloaded|networkidle|commit})
-webmcp Data
# Page
removeAllListeners(type?, options?{behavior=wait|ignoreErrors|default}) Page
on(event=close|console|crash|dialog|dialogclosed|domcontentloaded|download|filechooser|frameattached|framedetached|framenavigated|load|pageerror|popup|request|requestfailed|requestfinished|response|websocket|worker, listener) Page
once(event=close|console|crash|dialog|dialogclosed|domcontentloaded|download|filechooser|frameattached|framedetached|framenavigated|load|pageerror|popup|request|requestfailed|requestfinished|response|websocket|worker, listener) Page
addListener(event, listener) Page
removeListener(event, listener) Page
off(event=close|console|crash|dialog|dialogclosed|domcontentloaded|download|filechooser|frameattached|framedetached|framenavigated|load|pageerror|popup|request|requestfailed|requestfinished|response|websocket|worker, listener) Page
prependListener(event, listener) Page
async addLocatorHandler(locator, handler, options?{noWaitAfter! times})
async bringToFront()
-async cancelPickLocator()
async clearConsoleMessages()
async clearPageErrors()
async close(options?{reason runBeforeUnload!})
async consoleMessages(options?{filter=all|since-navigation}) ConsoleMessage[]
context() BrowserContext
async emulateMedia(options?{colorScheme=light|dark|no-preference contrast=no-preference|more forcedColors=active|none media=screen|print reducedMotion=reduce|no-preference})
frame(frameSelector{name url}) Frame
frames() Frame[]
getByRef(ref) Locator
async goBack(options?{signal timeout waitUntil=load|domcontentloaded|networkidle|commit}) Response
async goForward(options?{signal timeout waitUntil=load|domcontentloaded|networkidle|commit}) Response
mainFrame() Frame
async opener() Page
async pageErrors(options?{filter=all|since-navigation}) Data[]
-async pause()
async pdf(options?{displayHeaderFooter! footerTemplate format headerTemplate height landscape! margin outline! pageRanges path preferCSSPageSize! printBackground! scale tagged! width}) Data
-async pickLocator() Locator
async reload(options?{signal timeout waitUntil=load|domcontentloaded|networkidle|commit}) Response
async removeLocatorHandler(locator)
async requestGC()
async requests() Request[]
async screenshot(options?{animations=disabled|allow caret=hide|initial clip fullPage! mask maskColor omitBackground! path quality scale=css|device signal style timeout type=png|jpeg|webp}) Data
async setViewportSize(viewportSize{width height})
-video() Data
viewportSize() Data
async waitForEvent(event=close|console|crash|dialog|dialogclosed|domcontentloaded|download|filechooser|frameattached|framedetached|framenavigated|load|pageerror|popup|request|requestfailed|requestfinished|response|websocket|worker, optionsOrPredicate?{predicate timeout signal}) Page
async waitForRequest(urlOrPredicate, options?{signal timeout}) Request
async waitForResponse(urlOrPredicate, options?{signal timeout}) Response
workers() Worker[]
-coverage Data
keyboard Keyboard
localStorage WebStorage
mouse Mouse
-screencast Data
sessionStorage WebStorage
touchscreen Touchscreen
# Page BrowserContext WebSocket
isClosed() boolean
# Page Frame Response APIResponse Request Download WebSocket WebSocketRoute Worker
url() string
# Frame
childFrames() Frame[]
async frameElement() ElementHandle
isDetached() boolean
parentFrame() Frame
# Frame BrowserType
name() string
# FrameLocator
first() FrameLocator
last() FrameLocator
nth(index) FrameLocator
owner() Locator
# ElementHandle
async boundingBox() Data
async contentFrame() Frame
async dispatchEvent(type, eventInit?)
async focus()
async getAttribute(name) string
async innerHTML() string
async innerText() string
async inputValue(options?{timeout}) string
async isChecked() boolean
async isDisabled() boolean
async isEditable() boolean
async isEnabled() boolean
async isHidden() boolean
async isVisible() boolean
async ownerFrame() Frame
async textContent() string
async waitForElementState(state=visible|hidden|stable|enabled|disabled|editable, options?{signal timeout})
# ElementHandle JSHandle
async jsonValue() Data
asElement() Data
async getProperties() Map
async getProperty(propertyName) JSHandle
# ElementHandle JSHandle APIResponse
async dispose()
# BrowserContext
removeAllListeners(type?, options?{behavior=wait|ignoreErrors|default}) BrowserContext
on(event=backgroundpage|close|console|dialog|dialogclosed|download|frameattached|framedetached|framenavigated|page|pageclose|pageload|request|requestfailed|requestfinished|response|serviceworker|weberror, listener) BrowserContext
once(event=backgroundpage|close|console|dialog|dialogclosed|download|frameattached|framedetached|framenavigated|page|pageclose|pageload|request|requestfailed|requestfinished|response|serviceworker|weberror, listener) BrowserContext
addListener(event, listener) BrowserContext
removeListener(event, listener) BrowserContext
off(event=backgroundpage|close|console|dialog|dialogclosed|download|frameattached|framedetached|framenavigated|page|pageclose|pageload|request|requestfailed|requestfinished|response|serviceworker|weberror, listener) BrowserContext
prependListener(event, listener) BrowserContext
backgroundPages() Page[]
browser() Browser
async clearPermissions()
async grantPermissions(permissions, options?{origin})
-async newCDPSession(page) Data
async newPage(options?{background!}) Page
pages() Page[]
serviceWorkers() Worker[]
async setGeolocation(geolocation{latitude longitude accuracy})
async setHTTPCredentials(httpCredentials{username password origin})
async setOffline(offline!)
async setStorageState(storageState{cookies origins})
async storageState(options?{-credentials! indexedDB! -opfs! path}) Data
async waitForEvent(event=backgroundpage|close|console|dialog|dialogclosed|download|frameattached|framedetached|framenavigated|page|pageclose|pageload|request|requestfailed|requestfinished|response|serviceworker|weberror, optionsOrPredicate?{predicate timeout signal}) Page
-credentials Data
-debugger Data
tracing Tracing
# BrowserContext APIRequestContext
async addCookies(cookies)
async clearCookies(options?{domain name path})
async cookies(urls?) Data[]
# BrowserContext Browser
async close(options?{reason})
# Response Request
async allHeaders() Record
frame() Frame
async headersArray() Data[]
async headerValue(name) string
# Response APIResponse
async body() Data
async json() Data
ok() boolean
async securityDetails() Data
async serverAddr() Data
status() number
statusText() string
async text() string
# Response
async finished() Data
fromServiceWorker() boolean
async headerValues(name) string[]
async httpVersion() string
# Response APIResponse Request
headers() Record
# Response Route
request() Request
# APIResponse
headersArray() Data[]
# APIResponse Request
timing() Data
# Request
existingResponse() Response
failure() Data
isNavigationRequest() boolean
method() string
postData() string
postDataBuffer() Data
postDataJSON() Data
redirectedFrom() Request
redirectedTo() Request
resourceType() string
async response() Response
serviceWorker() Worker
async sizes() Data
# Route
async abort(errorCode?)
async continue(options?{headers method postData url})
async fallback(options?{headers method postData url})
async fetch(options?{headers maxRedirects maxRetries method postData signal timeout url}) APIResponse
async fulfill(options?{body contentType headers json path response status})
# Dialog
async accept(promptText?)
defaultValue() string
async dismiss()
message() string
type() string
# Download
async cancel()
async createReadStream() Data
async delete()
async failure() string
async path() string
async saveAs(path)
suggestedFilename() string
# FileChooser
element() ElementHandle
isMultiple() boolean
async setFiles(files{name mimeType buffer}, options?{noWaitAfter! signal timeout})
# ConsoleMessage
args() JSHandle[]
text() string
timestamp() number
type() Data
worker() Worker
# ConsoleMessage WebError
location() Data
# Keyboard
async down(key)
async insertText(text)
async press(key, options?{delay})
async type(text, options?{delay})
async up(key)
# Mouse
async click(x, y, options?{button=left|right|middle clickCount delay})
async dblclick(x, y, options?{button=left|right|middle delay})
async down(options?{button=left|right|middle clickCount})
async move(x, y, options?{steps})
async up(options?{button=left|right|middle clickCount})
async wheel(deltaX, deltaY)
# Touchscreen
async tap(x, y)
# Clock
async fastForward(ticks)
async install(options?{time})
async pauseAt(time)
async resume()
async runFor(ticks)
async setFixedTime(time)
async setSystemTime(time)
# Tracing
async group(name, options?{location}) Data
async groupEnd()
async start(options?{live! name screenshots! snapshots sources! title}) Data
async startChunk(options?{name title}) Data
-async startHar(path, options?{content=omit|embed|attach mode=full|minimal resourcesDir urlFilter}) Data
async stop(options?{path})
async stopChunk(options?{path})
-async stopHar()
# WebStorage
async clear()
async getItem(name) string
async items() Data[]
async removeItem(name)
async setItem(name, value)
# WebSocket
on(event=close|framereceived|framesent|socketerror, listener) WebSocket
once(event=close|framereceived|framesent|socketerror, listener) WebSocket
addListener(event, listener) WebSocket
removeListener(event, listener) WebSocket
off(event=close|framereceived|framesent|socketerror, listener) WebSocket
prependListener(event, listener) WebSocket
async waitForEvent(event=close|framereceived|framesent|socketerror, optionsOrPredicate?{predicate timeout signal}) WebSocket
# WebSocketRoute
onMessage(handler)
onClose(handler)
async close(options?{code reason})
connectToServer() WebSocketRoute
protocols() string[]
send(message)
# Worker
async evaluate(pageFunction, arg?) Data
async evaluateHandle(pageFunction, arg?) JSHandle
on(event=close|console, listener) Worker
once(event=close|console, listener) Worker
addListener(event, listener) Worker
removeListener(event, listener) Worker
off(event=close|console, listener) Worker
prependListener(event, listener) Worker
async waitForEvent(event=close|console, optionsOrPredicate?{predicate timeout signal}) Worker
# WebError
error() Data
# Browser
removeAllListeners(type?, options?{behavior=wait|ignoreErrors|default}) Browser
on(event=context|disconnected, listener) Browser
once(event=context|disconnected, listener) Browser
addListener(event, listener) Browser
removeListener(event, listener) Browser
off(event=context|disconnected, listener) Browser
prependListener(event, listener) Browser
-async bind(title, options?{host metadata port workspaceDir}) Data
browserType() BrowserType
contexts() BrowserContext[]
isConnected() boolean
-async newBrowserCDPSession() Data
async newContext(options?{acceptDownloads! baseURL bypassCSP! -clientCertificates colorScheme=light|dark|no-preference contrast=no-preference|more deviceScaleFactor extraHTTPHeaders forcedColors=active|none geolocation hasTouch! httpCredentials ignoreHTTPSErrors! isMobile! javaScriptEnabled! locale locateOnlyVisible! -logger offline! permissions -proxy -recordHar -recordVideo reducedMotion=reduce|no-preference screen serviceWorkers=allow|block storageState strictSelectors! timezoneId userAgent viewport}) BrowserContext
async newPage(options?{acceptDownloads! baseURL bypassCSP! -clientCertificates colorScheme=light|dark|no-preference contrast=no-preference|more deviceScaleFactor extraHTTPHeaders forcedColors=active|none geolocation hasTouch! httpCredentials ignoreHTTPSErrors! isMobile! javaScriptEnabled! locale locateOnlyVisible! -logger offline! permissions -proxy -recordHar -recordVideo reducedMotion=reduce|no-preference screen serviceWorkers=allow|block storageState strictSelectors! timezoneId userAgent viewport}) Page
-async startTracing(page?, options?{categories path screenshots!})
-async stopTracing() Data
-async unbind()
version() string
# BrowserType
-async connectOverCDP(endpointURL, options?{artifactsDir endpointURL headers isLocal! noDefaults! slowMo timeout wsEndpoint}) Browser
-async connect(wsEndpoint, options?{wsEndpoint headers exposeNetwork timeout}) Browser
-executablePath() string
async launch(options?{args artifactsDir channel chromiumSandbox! downloadsPath env executablePath firefoxUserPrefs handleSIGHUP! handleSIGINT! handleSIGTERM! headless! ignoreDefaultArgs -logger -proxy slowMo timeout tracesDir}) Browser
-async launchPersistentContext(userDataDir, options?{acceptDownloads! args artifactsDir baseURL bypassCSP! channel chromiumSandbox! clientCertificates colorScheme=light|dark|no-preference contrast=no-preference|more deviceScaleFactor downloadsPath env executablePath extraHTTPHeaders firefoxUserPrefs forcedColors=active|none geolocation handleSIGHUP! handleSIGINT! handleSIGTERM! hasTouch! headless! httpCredentials ignoreDefaultArgs ignoreHTTPSErrors! isMobile! javaScriptEnabled! locale locateOnlyVisible! logger offline! permissions proxy recordHar recordVideo reducedMotion=reduce|no-preference screen serviceWorkers=allow|block slowMo strictSelectors! timeout timezoneId tracesDir userAgent viewport}) BrowserContext
-async launchServer(options?{allowedHosts args artifactsDir channel chromiumSandbox! downloadsPath env executablePath firefoxUserPrefs handleSIGHUP! handleSIGINT! handleSIGTERM! headless! host ignoreDefaultArgs logger port proxy timeout tracesDir wsPath}) Data
# APIRequest
async newContext(options?{baseURL -clientCertificates extraHTTPHeaders failOnStatusCode! httpCredentials ignoreHTTPSErrors! maxRedirects -proxy storageState timeout userAgent}) APIRequestContext
# APIRequestContext
async delete(url, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries multipart params signal timeout}) APIResponse
async dispose(options?{reason})
async fetch(urlOrRequest, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries method multipart params signal timeout}) APIResponse
async get(url, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries multipart params signal timeout}) APIResponse
async head(url, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries multipart params signal timeout}) APIResponse
async patch(url, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries multipart params signal timeout}) APIResponse
async post(url, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries multipart params signal timeout}) APIResponse
async put(url, options?{data failOnStatusCode! form headers ignoreHTTPSErrors! maxRedirects maxRetries multipart params signal timeout}) APIResponse
async storageState(options?{indexedDB! opfs! path}) Data
-tracing Tracing
# Selectors
-async register(name, script{path content}, options?{contentScript!})
setTestIdAttribute(attributeName)
# LocatorAssertions
async toBeAttached(options?{attached! signal timeout})
async toBeChecked(options?{checked! indeterminate! signal timeout})
async toBeDisabled(options?{signal timeout})
async toBeEditable(options?{editable! signal timeout})
async toBeEmpty(options?{signal timeout})
async toBeEnabled(options?{enabled! signal timeout})
async toBeFocused(options?{signal timeout})
async toBeHidden(options?{signal timeout})
async toBeInViewport(options?{ratio signal timeout})
async toBeVisible(options?{signal timeout visible!})
async toContainClass(expected, options?{signal timeout})
async toContainText(expected, options?{ignoreCase! signal timeout useInnerText!})
async toHaveAccessibleDescription(description, options?{ignoreCase! signal timeout})
async toHaveAccessibleErrorMessage(errorMessage, options?{ignoreCase! signal timeout})
async toHaveAccessibleName(name, options?{ignoreCase! signal timeout})
async toHaveAttribute(name, value?, options?{ignoreCase! signal timeout})
async toHaveClass(expected, options?{signal timeout})
async toHaveCount(count, options?{signal timeout})
async toHaveCSS(name, value, options?{pseudo=before|after signal timeout})
async toHaveId(id, options?{signal timeout})
async toHaveJSProperty(name, value, options?{signal timeout})
async toHaveRole(role=alert|alertdialog|application|article|banner|blockquote|button|caption|cell|checkbox|code|columnheader|combobox|complementary|contentinfo|definition|deletion|dialog|directory|document|emphasis|feed|figure|form|generic|grid|gridcell|group|heading|img|insertion|link|list|listbox|listitem|log|main|marquee|math|meter|menu|menubar|menuitem|menuitemcheckbox|menuitemradio|navigation|none|note|option|paragraph|presentation|progressbar|radio|radiogroup|region|row|rowgroup|rowheader|scrollbar|search|searchbox|separator|slider|spinbutton|status|strong|subscript|superscript|switch|tab|table|tablist|tabpanel|term|textbox|time|timer|toolbar|tooltip|tree|treegrid|treeitem, options?{signal timeout})
-async toHaveScreenshot(name?, options?{animations=disabled|allow caret=hide|initial mask maskColor maxDiffPixelRatio maxDiffPixels omitBackground! scale=css|device signal stylePath threshold timeout})
async toHaveText(expected, options?{ignoreCase! signal timeout useInnerText!})
async toHaveValue(value, options?{signal timeout})
async toHaveValues(values, options?{signal timeout})
not LocatorAssertions
# LocatorAssertions PageAssertions
async toMatchAriaSnapshot(expected?, options?{signal timeout name})
# PageAssertions
-async toHaveScreenshot(name?, options?{animations=disabled|allow caret=hide|initial clip fullPage! mask maskColor maxDiffPixelRatio maxDiffPixels omitBackground! scale=css|device signal stylePath threshold timeout})
async toHaveTitle(titleOrRegExp, options?{signal timeout})
async toHaveURL(url, options?{ignoreCase! signal timeout})
not PageAssertions
# APIResponseAssertions
async toBeOK()
not APIResponseAssertions
# GenericAssertions
not GenericAssertions
resolves GenericAssertions
rejects GenericAssertions
toBe(expected)
toBeCloseTo(expected, numDigits?)
toBeDefined()
toBeFalsy()
toBeGreaterThan(expected)
toBeGreaterThanOrEqual(expected)
toBeInstanceOf(expected)
toBeLessThan(expected)
toBeLessThanOrEqual(expected)
toBeNaN()
toBeNull()
toBeTruthy()
toBeUndefined()
toContain(expected)
toContainEqual(expected)
toEqual(expected)
toHaveLength(expected)
toHaveProperty(keyPath, value?)
toMatch(expected)
toMatchObject(expected)
toStrictEqual(expected)
toThrow(error?)
toThrowError(error?)
# Expect
soft Expect
poll Data
extend(matchers) Expect
configure Data
getState() Data
not Data
# TestType
only(title, details, body?)
describe Data
skip(title?, details?, body?)
fixme(title?, details?, body?)
fail Data
abort(message?) Data
slow(condition?!, description?)
setTimeout(timeout)
beforeEach(title, inner?)
afterEach(title, inner?)
beforeAll(title, inner?)
afterAll(title, inner?)
use(fixtures)
step Data
expect Expect
extend(fixtures) TestType
info() Data
`;
