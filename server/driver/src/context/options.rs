//! A context's options, under Playwright's names.

use crate::{Error, Result};
use footlight_protocol::Size;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ContextOptions {
    pub accept_downloads: bool,
    #[serde(rename = "baseURL")]
    pub base_url: Option<String>,
    #[serde(rename = "bypassCSP")]
    pub bypass_csp: bool,
    pub device_scale_factor: f64,
    #[serde(rename = "extraHTTPHeaders")]
    pub extra_headers: BTreeMap<String, String>,
    pub geolocation: Option<Geolocation>,
    pub has_touch: bool,
    pub http_credentials: Option<Vec<Credentials>>,
    #[serde(skip)]
    pub app_credentials: Option<AppCredentials>,
    #[serde(rename = "ignoreHTTPSErrors")]
    pub ignore_https_errors: bool,
    pub is_mobile: bool,
    pub java_script_enabled: bool,
    pub locale: Option<String>,
    #[serde(flatten)]
    pub media: Media,
    pub offline: bool,
    pub proxy: Option<Proxy>,
    pub screen: Option<Size>,
    pub service_workers: ServiceWorkers,
    pub test_id_attribute: String,
    pub timezone_id: Option<String>,
    pub user_agent: Option<String>,
    /// `None` leaves the page at the size of its window.
    pub viewport: Option<Size>,
}

impl Default for ContextOptions {
    fn default() -> Self {
        Self {
            accept_downloads: true,
            base_url: None,
            bypass_csp: false,
            device_scale_factor: 1.0,
            extra_headers: BTreeMap::new(),
            geolocation: None,
            has_touch: false,
            http_credentials: None,
            app_credentials: None,
            ignore_https_errors: false,
            is_mobile: false,
            java_script_enabled: true,
            locale: Some("en-US".to_owned()),
            media: Media::default(),
            offline: false,
            proxy: None,
            screen: None,
            service_workers: ServiceWorkers::Allow,
            test_id_attribute: "data-testid".to_owned(),
            timezone_id: None,
            user_agent: None,
            viewport: Some(Size::USUAL_VIEWPORT),
        }
    }
}

impl ContextOptions {
    /// Those that leave a page as it is.
    pub fn unchanged() -> Self {
        Self { viewport: None, locale: None, media: Media::of_system(), ..Self::default() }
    }

    /// These options with some replaced.
    pub fn merged(&self, changes: Map<String, Value>) -> Result<Self> {
        let mut options = self.clone();
        for (name, value) in changes {
            let mut fields = serde_json::to_value(&options).unwrap_or_default();
            let field = fields.get_mut(&name).filter(|_| name != "proxy");
            *field.ok_or_else(|| Error::NotSupported(format!("Setting the option {name} here")))? = value;
            options = serde_json::from_value(fields).map_err(|error| Error::invalid(format!("{name}: {error}")))?;
        }
        options.app_credentials.clone_from(&self.app_credentials);
        options.media.check()?;
        options.geolocation.as_ref().map_or(Ok(()), Geolocation::check)?;
        Ok(options)
    }

    /// The device of Playwright's list that these are the options of.
    pub fn device_name(&self) -> Option<String> {
        let (agent, viewport) = (self.user_agent.as_deref()?, serde_json::to_value(self.viewport).ok()?);
        let is_it = |options: &Map<String, Value>| {
            options.get("userAgent").is_some_and(|it| it == agent) && options.get("viewport") == Some(&viewport)
        };
        devices().into_iter().find(|(_, options)| is_it(options)).map(|(name, _)| name)
    }

    /// What to answer a server's challenge with.
    pub(crate) fn credentials_for(&self, origin: &str) -> Option<&Credentials> {
        let applies = |it: &&Credentials| it.origin.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(origin));
        let of_app = self.app_credentials.as_ref().filter(|app| app.are_for(origin, self.base_url.as_deref()));
        self.http_credentials.iter().flatten().find(applies).or(of_app.map(|app| &app.credentials))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ServiceWorkers {
    Allow,
    Block,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Geolocation {
    pub latitude: f64,
    pub longitude: f64,
    #[serde(default)]
    pub accuracy: f64,
}

impl Geolocation {
    fn check(&self) -> Result {
        let failed = if self.longitude.abs() > 180.0 {
            "longitude: precondition -180 <= LONGITUDE <= 180"
        } else if self.latitude.abs() > 90.0 {
            "latitude: precondition -90 <= LATITUDE <= 90"
        } else if self.accuracy < 0.0 {
            "accuracy: precondition 0 <= ACCURACY"
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("geolocation.{failed} failed.")))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Credentials {
    pub username: String,
    pub password: String,
    pub origin: Option<String>,
    /// With `always`, an API request has them before it is challenged.
    pub send: Option<String>,
}

/// Credentials for the app under test, which no other server's challenge gets.
#[derive(Debug, Clone)]
pub struct AppCredentials {
    pub credentials: Credentials,
    /// Those that get them besides the origin of the base URL.
    pub origins: Vec<String>,
    pub follows_base_url: bool,
    /// With no base URL, the app is at the first address that the user opens.
    pub first_opened: Option<String>,
}

impl AppCredentials {
    fn are_for(&self, origin: &str, base_url: Option<&str>) -> bool {
        let app = base_url.or(self.first_opened.as_deref()).filter(|_| self.follows_base_url);
        let mut allowed = self.origins.iter().map(String::as_str).chain(app);
        allowed.any(|url| url::Url::parse(url).is_ok_and(|url| url.origin().ascii_serialization() == origin))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Proxy {
    pub server: String,
    pub credentials: Option<Credentials>,
}

/// CSS media emulation. `None` leaves a feature to the system.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Media {
    pub media: Option<String>,
    pub color_scheme: Option<String>,
    pub contrast: Option<String>,
    pub forced_colors: Option<String>,
    pub reduced_motion: Option<String>,
}

impl Default for Media {
    fn default() -> Self {
        let set = |value: &str| Some(value.to_owned());
        Self {
            media: None,
            color_scheme: set("light"),
            contrast: set("no-preference"),
            forced_colors: set("none"),
            reduced_motion: set("no-preference"),
        }
    }
}

impl Media {
    pub fn of_system() -> Self {
        Self { media: None, color_scheme: None, contrast: None, forced_colors: None, reduced_motion: None }
    }

    fn check(&self) -> Result {
        let features = [
            ("media", &self.media, "screen|print"),
            ("colorScheme", &self.color_scheme, "dark|light|no-preference"),
            ("contrast", &self.contrast, "no-preference|more"),
            ("forcedColors", &self.forced_colors, "active|none"),
            ("reducedMotion", &self.reduced_motion, "reduce|no-preference"),
        ];
        for (name, value, allowed) in features {
            if value.as_ref().is_some_and(|value| !allowed.split('|').any(|each| each == value)) {
                return Err(Error::invalid(format!("{name}: expected one of ({allowed}|no-override)")));
            }
        }
        Ok(())
    }
}

fn devices() -> BTreeMap<String, Map<String, Value>> {
    serde_json::from_str(include_str!("../../data/devices.json")).unwrap_or_default()
}

pub fn device_names() -> Vec<String> {
    devices().into_keys().collect()
}

/// The options for a device of Playwright's list, such as `iPhone 15`.
pub fn device(name: &str) -> Result<Map<String, Value>> {
    let devices = devices();

    if let Some((_, options)) = devices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(options.clone());
    }
    let family = name.split(' ').next().unwrap_or_default().to_lowercase();
    let is_like = |known: &&str| known.to_lowercase().starts_with(&family) && !known.ends_with("landscape");
    let like: Vec<_> = devices.keys().map(String::as_str).filter(is_like).collect();
    let examples = if like.is_empty() { "iPhone 15, Pixel 7, Desktop Chrome".to_owned() } else { like.join(", ") };
    Err(Error::invalid(format!("There is no device named {name:?}. Some that exist: {examples}.")))
}
