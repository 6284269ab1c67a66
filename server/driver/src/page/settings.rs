//! Brings each target of a page in line with its options: emulation, headers, interception and init scripts.

use super::Page;
use crate::cdp::commands::{emulation, network, page, runtime, security};

use crate::context::Settings;
use crate::target::{RESPONSE_TIMEOUT, Setting, TargetKind, flag, set};
use crate::{ContextOptions, Error, Event, Media, Result};
use futures_util::future::join_all;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

const BINDING: &str = "__footlightBinding";
const SLOW_CPU_RATE: f64 = 4.0;

pub struct ChooserHold(Page);

impl Drop for ChooserHold {
    fn drop(&mut self) {
        self.0.state().wants_file_chooser = false;
        tokio::spawn(self.0.apply_settings());
    }
}

impl Page {
    /// The context's options, with this page's own on top.
    pub fn options(&self) -> ContextOptions {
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

    /// As in Playwright, the screen takes the same size.
    pub async fn set_viewport(&self, size: Value) -> Result {
        self.configure(Map::from_iter([("viewport".to_owned(), size.clone()), ("screen".to_owned(), size)])).await
    }

    /// Lets the context's options of these names hold again. It takes effect with their next change.
    pub fn forget_overrides(&self, is_meant: impl Fn(&str) -> bool) {
        self.state().overrides.retain(|name, _| !is_meant(name));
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

    /// As `catch_file_choosers`, for a while. There is no hold where they are caught anyway, or are a guest's host's.
    pub async fn hold_file_choosers(&self) -> Result<Option<ChooserHold>> {
        let browser = self.context().browser();
        if browser.is_headless() || browser.is_guest() || self.state().wants_file_chooser {
            return Ok(None);
        }
        let hold = ChooserHold(self.clone());
        self.catch_file_choosers(true).await.map(|()| Some(hold))
    }

    pub(crate) fn is_intercepting(&self) -> bool {
        self.is_hidden()
            || self.context().is_past()
            || self.context().settings().intercepting
            || self.state().intercepting
    }

    /// Sends the commands at once. The future tells whether the browser took them.
    pub(crate) fn apply_settings(&self) -> impl Future<Output = Result> + use<> {
        let settings = self.context().settings();
        let wanted = self.wanted(&settings);
        let scripts = settings.scripts_for(self.id());
        let mut sent = Vec::new();
        let mut state = self.state();
        for target in &mut state.targets {
            let mut own = Vec::new();
            target.apply(&wanted, &mut own);
            if target.kind != TargetKind::Worker && !self.is_hidden() {
                target.apply_scripts(&scripts, &mut own);
            }
            // A busy frame or worker takes them in their turn, before whatever is sent to it next.
            let is_main = target.kind == TargetKind::Page;
            sent.extend(own.into_iter().map(|reply| async move {
                if is_main {
                    reply.await
                } else {
                    tokio::time::timeout(RESPONSE_TIMEOUT, reply).await.unwrap_or(Ok(()))
                }
            }));
        }
        // A renderer that is showing a dialog takes the commands but cannot answer.
        if state.dialog.is_some() {
            sent.clear();
        }
        async move {
            let is_refusal = |result: &Result| matches!(result, Err(Error::Protocol { .. }));
            match join_all(sent).await.into_iter().find(is_refusal) {
                Some(Err(Error::Protocol { method, message }))
                    if method == emulation::SetTimezoneOverrideParams::IDENTIFIER && message.starts_with("Invalid") =>
                {
                    let name = settings.options.timezone_id.unwrap_or_default();
                    Err(Error::invalid(format!("Invalid timezone ID: {name}")))
                }
                refusal => refusal.unwrap_or(Ok(())),
            }
        }
    }

    /// The context's, and over them the page's own.
    pub(super) fn extra_headers(&self) -> BTreeMap<String, String> {
        let (mut all, own) = (self.options().extra_headers, self.state().extra_headers.clone());
        all.retain(|name, _| !own.keys().any(|own| own.eq_ignore_ascii_case(name)));
        all.extend(own);
        all
    }

    fn wanted(&self, settings: &Settings) -> Vec<Setting> {
        use TargetKind::{Frame, Page};

        let mut options = self.options();
        options.offline &= !self.is_hidden();
        options.extra_headers = self.extra_headers();
        let is_guest = self.context().browser().is_guest();
        let timezone = options.timezone_id.as_deref().unwrap_or_default();
        let is_ours_headless = self.context().browser().is_headless() && !is_guest;
        let catches_choosers = is_ours_headless || self.state().wants_file_chooser;
        let blocks_scripts = !options.java_script_enabled && !self.is_hidden();
        let geolocation = options.geolocation.as_ref().map(|it| emulation::SetGeolocationOverrideParams {
            latitude: Some(it.latitude),
            longitude: Some(it.longitude),
            accuracy: Some(it.accuracy),
            ..Default::default()
        });
        let mut wanted = vec![
            // Without it, a tab in the background gets no animation frames.
            flag(Page, emulation::SetFocusEmulationEnabledParams::new, !is_guest),
            set(Page, options.viewport.is_some(), metrics(&options))
                .undone_by(emulation::ClearDeviceMetricsOverrideParams {}),
            flag(Frame, emulation::SetTouchEmulationEnabledParams::new, options.has_touch),
            flag(Frame, emulation::SetScriptExecutionDisabledParams::new, blocks_scripts),
            set(Frame, !is_guest || options.media != Media::of_system(), media(&options.media)),
            set(Frame, options.locale.is_some(), emulation::SetLocaleOverrideParams { locale: options.locale.clone() }),
            set(Frame, !timezone.is_empty(), emulation::SetTimezoneOverrideParams::new(timezone)),
            set(Frame, is_ours_headless, page::SetFontFamiliesParams::new(fonts())),
            set(Frame, geolocation.is_some(), geolocation.unwrap_or_default()),
            set(Frame, settings.is_slow, emulation::SetCpuThrottlingRateParams::new(SLOW_CPU_RATE)),
            flag(Frame, page::SetBypassCspParams::new, options.bypass_csp),
            flag(Frame, page::SetInterceptFileChooserDialogParams::new, catches_choosers),
            flag(Frame, security::SetIgnoreCertificateErrorsParams::new, options.ignore_https_errors),
            set(Frame, settings.has_binding, runtime::AddBindingParams::new(BINDING)),
            // What a service worker answers would pass the gate by.
            flag(
                Page,
                network::SetBypassServiceWorkerParams::new,
                self.is_hidden() || settings.navigation_gate.is_some(),
            ),
        ];
        wanted.extend(crate::network::wanted(settings, &options, self.is_intercepting()));

        wanted
    }
}

fn metrics(options: &ContextOptions) -> emulation::SetDeviceMetricsOverrideParams {
    use emulation::ScreenOrientationType::{LandscapePrimary, PortraitPrimary};
    let viewport = options.viewport.unwrap_or(footlight_protocol::Size::USUAL_VIEWPORT);
    let screen = options.screen.unwrap_or(viewport);
    let (orientation, angle) = match (options.is_mobile, screen.width > screen.height) {
        (false, _) => (LandscapePrimary, 0),
        (true, true) => (LandscapePrimary, 90),
        (true, false) => (PortraitPrimary, 0),
    };
    let mut params = emulation::SetDeviceMetricsOverrideParams::new(
        viewport.width,
        viewport.height,
        options.device_scale_factor,
        options.is_mobile,
    );
    params.screen_width = Some(screen.width.into());
    params.screen_height = Some(screen.height.into());
    params.screen_orientation = Some(emulation::ScreenOrientation::new(orientation, angle));
    params
}

fn media(media: &Media) -> emulation::SetEmulatedMediaParams {
    let feature =
        |name: &str, value: &Option<String>| emulation::MediaFeature::new(name, value.clone().unwrap_or_default());
    let features = vec![
        feature("prefers-color-scheme", &media.color_scheme),
        feature("prefers-contrast", &media.contrast),
        feature("forced-colors", &media.forced_colors),
        feature("prefers-reduced-motion", &media.reduced_motion),
    ];
    emulation::SetEmulatedMediaParams { media: Some(media.media.clone().unwrap_or_default()), features: Some(features) }
}

/// The full browser's defaults, which the headless shell lacks. Playwright sets them too.
fn fonts() -> page::FontFamilies {
    let [serif, sans_serif, fixed, cursive, fantasy] = match std::env::consts::OS {
        "macos" => ["Times", "Helvetica", "Courier", "Apple Chancery", "Papyrus"],
        "windows" => ["Times New Roman", "Arial", "Consolas", "Comic Sans MS", "Impact"],
        _ => ["Times New Roman", "Arial", "Monospace", "Comic Sans MS", "Impact"],
    }
    .map(|name| Some(name.to_owned()));
    page::FontFamilies { standard: serif.clone(), serif, sans_serif, fixed, cursive, fantasy, math: None }
}
