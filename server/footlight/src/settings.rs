//! Fills what flags and variables left open from `footlight.toml`.

use crate::cli::{RunArgs, ServerArgs, SessionArgs};
use crate::error::{Result, SetupError};
use footlight_autopilot::{AppHints, Flow};
use footlight_session::read_text;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FILE: &str = "footlight.toml";

/// The keys are the flags' names.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct SettingsFile {
    pub url: Option<String>,
    port: Option<u16>,
    workers: Option<std::num::NonZeroUsize>,
    retries: Option<u32>,
    junit: Option<PathBuf>,
    html: Option<PathBuf>,
    host: Option<String>,
    token: Option<String>,
    data_dir: Option<PathBuf>,
    no_open: Option<bool>,
    model: Option<String>,
    model_url: Option<String>,
    model_timeout: Option<f64>,
    max_steps: Option<usize>,
    time_limit: Option<f64>,
    #[serde(default, deserialize_with = "one_or_many")]
    allow_origin: Option<Vec<String>>,
    #[serde(default, deserialize_with = "one_or_many")]
    block_origin: Option<Vec<String>>,
    allow_destructive: Option<bool>,
    observation_tokens: Option<usize>,
    no_screenshots: Option<bool>,
    allow_evaluate: Option<bool>,
    timeout: Option<u64>,
    locator_order: Option<String>,
    headed: Option<bool>,
    browser: Option<PathBuf>,
    no_sandbox: Option<bool>,
    cdp: Option<String>,
    profile: Option<PathBuf>,
    base_url: Option<String>,
    storage_state: Option<PathBuf>,
    viewport: Option<String>,
    device: Option<String>,
    locale: Option<String>,
    timezone: Option<String>,
    proxy: Option<String>,
    http_credentials: Option<String>,
    #[serde(default, deserialize_with = "one_or_many")]
    http_credentials_origin: Option<Vec<String>>,
    ignore_https_errors: Option<bool>,
    test_id_attribute: Option<String>,
    event_log: Option<PathBuf>,
    mcp_server: Option<String>,
    #[serde(default, deserialize_with = "one_or_many")]
    allow_tool: Option<Vec<String>>,
    #[serde(default, deserialize_with = "one_or_many")]
    plugins: Option<Vec<String>>,
    #[serde(default)]
    app: AppSection,
}

/// `[app]`: what the app's makers say of it.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct AppSection {
    primary_actions: Vec<String>,
    flows: BTreeMap<String, String>,
    secrets: Vec<String>,
}

impl AppSection {
    pub fn hints(&self) -> Result<AppHints> {
        let selector =
            |text: &String| text.parse().map_err(|error| SetupError::file(FILE, format!("primary-actions: {error}")));
        Ok(AppHints {
            primary_actions: self.primary_actions.iter().map(selector).collect::<Result<_>>()?,
            flows: self.flows.clone().into_iter().map(|(name, steps)| Flow { name, steps }).collect(),
            secrets: self.secrets.clone(),
        })
    }
}

fn one_or_many<'de, D: serde::Deserializer<'de>>(field: D) -> std::result::Result<Option<Vec<String>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string, or a list of strings")]
    enum Given {
        One(String),
        Many(Vec<String>),
    }
    Ok(Some(match Given::deserialize(field)? {
        Given::One(text) => text.split(',').map(str::to_owned).collect(),
        Given::Many(list) => list,
    }))
}

/// Fills each named option that is not set. A switch is not set if it is off and its variable does not say so.
macro_rules! fill {
    ($args:ident from $file:ident: $($value:ident),*; switches: $($switch:ident),*) => {
        $($args.$value = $args.$value.take().or($file.$value.clone());)*
        $(if std::env::var_os(format!("FOOTLIGHT_{}", stringify!($switch).to_uppercase())).is_none() {
            $args.$switch |= $file.$switch == Some(true);
        })*
    };
}

impl SettingsFile {
    pub fn load() -> Result<Self> {
        if !Path::new(FILE).exists() {
            return Ok(Self::default());
        }
        toml::from_str(&read_text(Path::new(FILE))?).map_err(|error| SetupError::file(FILE, error))
    }

    /// One key's text, though others may be wrong.
    pub fn text_of(key: &str) -> Option<String> {
        let text = read_text(Path::new(FILE)).ok()?;
        text.lines().find_map(|line| toml::from_str::<BTreeMap<String, String>>(line).ok()?.remove(key))
    }

    pub fn fill_server(&self, args: &mut ServerArgs) {
        fill!(args from self: port, host, token, data_dir; switches: no_open);
        let args = &mut args.autopilot;
        // The file's server is for the file's model, and must not be sent another provider's key.
        args.model_url = args.model_url.take().or(self
            .model_url
            .clone()
            .filter(|_| args.model.is_none() || self.model.is_none() || args.model == self.model));
        // A flag adds to the file's blocklist, and never lifts it.
        args.block_origin.get_or_insert_default().extend(self.block_origin.iter().flatten().cloned());
        args.app = self.app.clone();
        fill!(args from self: model, mcp_server, allow_tool, model_timeout, max_steps, time_limit, allow_origin, observation_tokens;
            switches: allow_destructive, no_screenshots);
    }

    pub fn fill_run(&self, args: &mut RunArgs) {
        fill!(args from self: workers, retries, junit, html; switches:);
    }

    pub fn fill_session(&self, args: &mut SessionArgs) {
        args.given = Some(Box::new(args.clone()));
        args.plugins = self.plugins.iter().flatten().map(|path| path.trim().into()).collect();
        fill!(args from self: timeout, event_log, locator_order, browser, cdp, profile, base_url, storage_state,
            viewport, device, locale, timezone, proxy, http_credentials, http_credentials_origin,
            test_id_attribute;
            switches: allow_evaluate, headed, no_sandbox, ignore_https_errors);
    }
}
