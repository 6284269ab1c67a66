//! Brings each target of a page in line with its options: emulation, headers, interception and init scripts.

use super::Page;

use crate::context::Settings;
use crate::target::{Setting, TargetKind, flag, set};
use crate::{ContextOptions, Error, Event, Media, Result, network};
use futures_util::future::join_all;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const BINDING: &str = "__footlightBinding";
const SET_TIMEZONE: &str = "Emulation.setTimezoneOverride";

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
        let scripts = settings.scripts_for(self.id());
        let mut sent = Vec::new();
        let mut state = self.state();
        for target in &mut state.targets {
            target.apply(&wanted, &mut sent);
            if target.kind != TargetKind::Worker && !self.is_hidden() {
                target.apply_scripts(&scripts, &mut sent);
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
        use TargetKind::{Frame, Page};

        let mut options = self.options();
        options.offline &= !self.is_hidden();
        let own_headers = self.state().extra_headers.clone();
        options.extra_headers.retain(|name, _| !own_headers.keys().any(|own| own.eq_ignore_ascii_case(name)));
        options.extra_headers.extend(own_headers);
        let is_guest = self.context().browser().is_guest();
        let timezone = options.timezone_id.as_deref().unwrap_or_default();
        let catches_choosers = (self.context().browser().is_headless() && !is_guest) || self.state().wants_file_chooser;
        let metrics = metrics(&options);
        let mut wanted = vec![
            // Without it, a tab in the background gets no animation frames.
            flag(Page, "Emulation.setFocusEmulationEnabled", "enabled", !is_guest),
            set(Page, options.viewport.is_some(), "Emulation.setDeviceMetricsOverride", metrics)
                .undone_by("Emulation.clearDeviceMetricsOverride"),
            flag(Frame, "Emulation.setTouchEmulationEnabled", "enabled", options.has_touch),
            flag(
                Frame,
                "Emulation.setScriptExecutionDisabled",
                "value",
                !options.java_script_enabled && !self.is_hidden(),
            ),
            set(Frame, !is_guest || options.media != Media::of_system(), "Emulation.setEmulatedMedia", media(&options)),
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
            // What a service worker answers would pass the gate by.
            flag(
                Page,
                "Network.setBypassServiceWorker",
                "bypass",
                self.is_hidden() || settings.navigation_gate.is_some(),
            ),
        ];
        wanted.extend(network::wanted(settings, &options, self.is_intercepting()));

        wanted
    }
}

fn metrics(options: &ContextOptions) -> Value {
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
        "screenOrientation": { "type": orientation, "angle": angle },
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
