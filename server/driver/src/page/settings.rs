//! Brings each target of a page in line with its options: emulation, headers, interception and init scripts.

use super::Page;
use super::drawing::CORNER;
use crate::cdp::{Session, without_nulls};
use crate::context::Settings;
use crate::{ContextOptions, Error, Event, Id, Result};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, join_all};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, HashMap};

const BINDING: &str = "__footlightBinding";
const SET_TIMEZONE: &str = "Emulation.setTimezoneOverride";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum TargetKind {
    Worker,
    Frame,
    Page,
}

pub(crate) struct Target {
    pub session: Session,
    kind: TargetKind,
    /// The last command sent for each setting.
    applied: HashMap<&'static str, Command>,
    /// CDP's identifier for each init script.
    scripts: HashMap<Id, Shared<BoxFuture<'static, Result<String>>>>,
}

type Command = (&'static str, Value);

/// One thing to keep set, on targets of kind `reach` and above.
struct Setting {
    reach: TargetKind,
    /// Whether it differs from what a new target has anyway.
    is_set: bool,
    command: Command,
    /// The command that undoes it, where that is another.
    undo: Option<&'static str>,
}

impl Target {
    pub fn new(session: Session, kind: TargetKind) -> Self {
        Self { session, kind, applied: HashMap::new(), scripts: HashMap::new() }
    }

    /// Sends what has changed since the last time.
    fn apply(&mut self, wanted: &[Setting], sent: &mut Vec<BoxFuture<'static, Result>>) {
        for setting in wanted.iter().filter(|setting| self.kind >= setting.reach) {
            let name = setting.command.0;
            let undo = setting.undo.filter(|_| !setting.is_set);
            let command = undo.map_or_else(|| setting.command.clone(), |undo| (undo, json!({})));
            if self.applied.get(name).map_or(setting.is_set, |applied| *applied != command) {
                sent.push(self.session.run(command.0, command.1.clone()).boxed());
                self.applied.insert(name, command);
            }
        }
    }

    fn apply_scripts(&mut self, page: Id, settings: &Settings, sent: &mut Vec<BoxFuture<'static, Result>>) {
        #[derive(Deserialize)]
        struct Added {
            identifier: String,
        }

        for script in settings.init_scripts.iter().filter(|script| script.page.is_none_or(|only| only == page)) {
            self.scripts.entry(script.id).or_insert_with(|| {
                let params = without_nulls(json!({ "source": script.source, "worldName": script.world, "runImmediately": script.world.is_some() }));
                let added = self.session.call::<Added>("Page.addScriptToEvaluateOnNewDocument", params);
                let added = added.map(|added| added.map(|added| added.identifier)).boxed().shared();
                sent.push(added.clone().map(|added| added.map(drop)).boxed());
                added
            });
        }
        for (_, added) in self.scripts.extract_if(|id, _| !settings.init_scripts.iter().any(|it| it.id == *id)) {
            let session = self.session.clone();
            let remove = async move {
                session.run("Page.removeScriptToEvaluateOnNewDocument", json!({ "identifier": added.await? })).await
            };
            sent.push(remove.boxed());
        }
    }
}

impl Page {
    /// The context's options, with this page's own on top.
    pub(crate) fn options(&self) -> ContextOptions {
        let (options, overrides) = (self.context().options(), self.state().overrides.clone());
        options.merged(overrides).unwrap_or(options)
    }

    /// Changes options for this page alone, such as `viewport` or `colorScheme`.
    pub async fn configure(&self, changes: Map<String, Value>) -> Result {
        self.options().merged(changes.clone())?;
        let resizes = changes.contains_key("viewport");
        self.state().overrides.extend(changes);
        self.apply_settings().await?;
        if resizes {
            self.emit(&Event::Viewport { page: self.id(), viewport: self.viewport() });
        }
        Ok(())
    }

    pub async fn set_extra_headers(&self, headers: BTreeMap<String, String>) -> Result {
        self.state().extra_headers = headers;
        self.apply_settings().await
    }

    /// While on, every request is held and raises `Event::Route`.
    pub async fn set_intercepting(&self, intercepting: bool) -> Result {
        self.state().intercepting = intercepting;
        self.apply_settings().await
    }

    /// Takes file choosers from a browser that has a window to show them in.
    pub async fn catch_file_choosers(&self, wanted: bool) -> Result {
        self.state().wants_file_chooser = wanted;
        self.apply_settings().await
    }

    pub(crate) fn is_intercepting(&self) -> bool {
        self.is_hidden() || self.context().settings().intercepting || self.state().intercepting
    }

    /// Sends the commands at once. The future tells whether the browser took them.
    pub(crate) fn apply_settings(&self) -> impl Future<Output = Result> + use<> {
        let settings = self.context().settings();
        let wanted = self.wanted(&settings);
        let mut sent = Vec::new();
        let mut state = self.state();
        for target in &mut state.targets {
            target.apply(&wanted, &mut sent);
            if target.kind != TargetKind::Worker && !self.is_hidden() {
                target.apply_scripts(self.id(), &settings, &mut sent);
            }
        }
        // A renderer that is showing a dialog takes the commands but cannot answer.
        if state.dialog.is_some() {
            sent.clear();
        }
        async move {
            let is_refusal = |result: &Result| matches!(result, Err(Error::Protocol { .. }));
            match join_all(sent).await.into_iter().find(is_refusal) {
                Some(Err(Error::Protocol { method: SET_TIMEZONE, message })) if message.starts_with("Invalid") => {
                    let name = settings.options.timezone_id.unwrap_or_default();
                    Err(Error::invalid(format!("Invalid timezone ID: {name}")))
                }
                refusal => refusal.unwrap_or(Ok(())),
            }
        }
    }

    fn wanted(&self, settings: &Settings) -> Vec<Setting> {
        use TargetKind::{Frame, Page, Worker};

        let options = self.options();
        let browser = self.context().browser();
        let intercepting = self.is_intercepting();
        let authenticating = options.http_credentials.is_some()
            || options.proxy.as_ref().is_some_and(|proxy| proxy.credentials.is_some());
        let in_corner = self.draws_only_corner(&options);
        let state = self.state();
        let headers: BTreeMap<_, _> = options
            .extra_headers
            .iter()
            .chain(&state.extra_headers)
            .map(|(name, value)| (name.to_lowercase(), value))
            .collect();

        let set = |reach, is_set, method, params| Setting {
            reach,
            is_set,
            command: (method, without_nulls(params)),
            undo: None,
        };
        let flag = |reach, method, name: &str, on: bool| set(reach, on, method, json!({ name: on }));
        let undone_by = |undo, setting| Setting { undo: Some(undo), ..setting };
        let user_agent = json!({
            "userAgent": options.user_agent.as_deref().unwrap_or_default(),
            "acceptLanguage": options.locale,
            "userAgentMetadata": options.user_agent.as_deref().map(|agent| client_hints(agent, options.is_mobile)),
        });
        let timezone = options.timezone_id.as_deref().unwrap_or_default();
        let conditions =
            json!({ "offline": options.offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
        let holds_all = intercepting || authenticating;
        let patterns = [
            holds_all.then(|| json!({ "urlPattern": "*" })),
            (!holds_all && settings.file_filter.is_some()).then(|| json!({ "urlPattern": "file:*" })),
            (!holds_all && settings.navigation_gate.is_some())
                .then(|| json!({ "urlPattern": "*", "resourceType": "Document" })),
        ];
        let patterns: Vec<_> = patterns.into_iter().flatten().collect();
        let fetch = json!({ "handleAuthRequests": true, "patterns": patterns });
        let catches_choosers = browser.is_headless() || state.wants_file_chooser;
        let metrics = metrics(&options, in_corner);
        let mut wanted = vec![
            // Without it, a tab in the background gets no animation frames.
            flag(Page, "Emulation.setFocusEmulationEnabled", "enabled", true),
            undone_by(
                "Emulation.clearDeviceMetricsOverride",
                set(Page, options.viewport.is_some(), "Emulation.setDeviceMetricsOverride", metrics),
            ),
            flag(Frame, "Emulation.setTouchEmulationEnabled", "enabled", options.has_touch),
            flag(
                Frame,
                "Emulation.setScriptExecutionDisabled",
                "value",
                !options.java_script_enabled && !self.is_hidden(),
            ),
            set(Frame, true, "Emulation.setEmulatedMedia", media(&options)),
            set(
                Frame,
                options.user_agent.is_some() || options.locale.is_some(),
                "Emulation.setUserAgentOverride",
                user_agent,
            ),
            set(Frame, options.locale.is_some(), "Emulation.setLocaleOverride", json!({ "locale": options.locale })),
            set(Frame, !timezone.is_empty(), SET_TIMEZONE, json!({ "timezoneId": timezone })),
            set(
                Frame,
                options.geolocation.is_some(),
                "Emulation.setGeolocationOverride",
                options.geolocation.as_ref().map_or(json!({}), |it| json!(it)),
            ),
            flag(Frame, "Page.setBypassCSP", "enabled", options.bypass_csp),
            flag(Frame, "Page.setInterceptFileChooserDialog", "enabled", catches_choosers),
            flag(Frame, "Security.setIgnoreCertificateErrors", "ignore", options.ignore_https_errors),
            set(Frame, settings.has_binding, "Runtime.addBinding", json!({ "name": BINDING })),
            set(Worker, !headers.is_empty(), "Network.setExtraHTTPHeaders", json!({ "headers": headers })),
            set(Frame, options.offline && !self.is_hidden(), "Network.emulateNetworkConditions", conditions),
            // What comes from the cache or a service worker would pass a route by.
            flag(Worker, "Network.setCacheDisabled", "cacheDisabled", intercepting),
            flag(
                Page,
                "Network.setBypassServiceWorker",
                "bypass",
                self.is_hidden() || settings.navigation_gate.is_some(),
            ),
            undone_by("Fetch.disable", set(Frame, !patterns.is_empty(), "Fetch.enable", fetch)),
        ];
        wanted.extend(in_corner.then(|| set(Page, true, "Emulation.setVisibleSize", json!(CORNER))));
        wanted
    }
}

fn metrics(options: &ContextOptions, in_corner: bool) -> Value {
    let Some(viewport) = options.viewport else { return json!({}) };
    let screen = options.screen.unwrap_or(viewport);
    let (orientation, angle) = match (options.is_mobile, screen.width > screen.height) {
        (false, _) => ("landscapePrimary", 0),
        (true, true) => ("landscapePrimary", 90),
        (true, false) => ("portraitPrimary", 0),
    };
    json!({
        "width": viewport.width, "height": viewport.height, "screenWidth": screen.width, "screenHeight": screen.height,
        "deviceScaleFactor": options.device_scale_factor, "mobile": options.is_mobile,
        "screenOrientation": { "type": orientation, "angle": angle }, "dontSetVisibleSize": in_corner,
    })
}

fn media(ContextOptions { media, .. }: &ContextOptions) -> Value {
    let feature = |name, value: &Option<String>| json!({ "name": name, "value": value.as_deref().unwrap_or_default() });
    json!({
        "media": media.media.as_deref().unwrap_or_default(),
        "features": [
            feature("prefers-color-scheme", &media.color_scheme),
            feature("prefers-contrast", &media.contrast),
            feature("forced-colors", &media.forced_colors),
            feature("prefers-reduced-motion", &media.reduced_motion),
        ],
    })
}

/// `navigator.userAgentData`, to agree with a user agent of the user's choosing.
fn client_hints(user_agent: &str, is_mobile: bool) -> Value {
    let systems = [
        ("Android ", "Android", "arm"),
        ("iPhone OS ", "iOS", "arm"),
        ("CPU OS ", "iOS", "arm"),
        ("Mac OS X ", "macOS", if user_agent.contains("Intel") { "x86" } else { "arm" }),
        ("Windows NT ", "Windows", "x86"),
        ("Linux", "Linux", "x86"),
    ];
    let found =
        systems.iter().find_map(|(sign, platform, chip)| Some((user_agent.split_once(sign)?.1, *platform, *chip)));
    let (rest, platform, architecture) = found.unwrap_or(("", "Windows", "x86"));
    let version: String = rest.chars().take_while(|each| each.is_ascii_digit() || "._".contains(*each)).collect();
    json!({ "platform": platform, "platformVersion": version, "architecture": architecture, "model": "", "mobile": is_mobile })
}
