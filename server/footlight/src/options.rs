//! Turns the settled flags into the options of the browser, the session and the autopilot.

use crate::cli::{AutopilotArgs, SessionArgs};
use crate::error::{Result, SetupError};
use footlight_autopilot::{MOST_STEPS, ModelChoice, Settings};
use footlight_driver::{ContextOptions, Credentials, LaunchOptions, Media, Proxy, StorageState};
use footlight_protocol::Size;
use footlight_protocol::inspect::Strategy;
use footlight_session::{SessionOptions, read_text, typed_address};
use std::path::Path;
use std::time::Duration;
use url::Url;

const DEFAULT_TIMEOUT_MS: u64 = 5000;

/// An absolute URL, from what a person typed.
pub fn absolute_url(name: &'static str, typed: &str) -> Result<String> {
    let local_file = Path::new(typed).canonicalize().ok().filter(|path| path.is_file());
    let url = local_file
        .and_then(|path| Url::from_file_path(path).ok())
        .map_or_else(|| Url::parse(&typed_address(typed)), Ok);
    url.map(String::from).map_err(|error| SetupError::setting(name, format!("{typed:?} is not a URL ({error})")))
}

impl SessionArgs {
    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout.unwrap_or(DEFAULT_TIMEOUT_MS))
    }

    pub fn launch_options(&self) -> Result<LaunchOptions> {
        Ok(LaunchOptions {
            executable: self.browser.clone(),
            headed: self.headed && !self.headless,
            prefers_shell: false,
            has_no_viewer: false,
            cdp: self.cdp.clone(),
            proxy: self.proxy.as_deref().filter(|_| self.profile.is_some()).map(proxy).transpose()?,
            profile: self.profile.clone(),
        })
    }

    /// The options of the default session, whose base URL is `start_url` unless one was given.
    pub fn session_options(&self, start_url: Option<&str>) -> Result<SessionOptions> {
        let mut context = ContextOptions::default();
        if self.cdp.is_some() {
            // A person's own tabs keep their size, language and colours unless told otherwise.
            (context.viewport, context.locale, context.media) = (None, None, Media::of_system());
        }
        if let Some(name) = &self.device {
            let device = footlight_driver::device(name).and_then(|device| context.merged(device));
            context = device.map_err(|error| SetupError::setting("--device", error))?;
        }
        let base_url = self.base_url.as_deref().map(|url| absolute_url("--base-url", url)).transpose()?;
        let context = ContextOptions {
            base_url: base_url.or(start_url.filter(|url| !url.starts_with("about:")).map(str::to_owned)),
            viewport: self.viewport.as_deref().map(viewport).transpose()?.or(context.viewport),
            locale: self.locale.clone().or(context.locale),
            timezone_id: self.timezone.clone(),
            proxy: self.proxy.as_deref().map(proxy).transpose()?,
            http_credentials: self.http_credentials.as_deref().map(credentials).transpose()?.map(|it| vec![it]),
            ignore_https_errors: self.ignore_https_errors,
            test_id_attribute: self.test_id_attribute.clone().unwrap_or(context.test_id_attribute),
            ..context
        };
        let read_state =
            |path: &Path| StorageState::parse(&read_text(path)?).map_err(|error| SetupError::file(path, error));
        Ok(SessionOptions {
            name: "default".to_owned(),
            context,
            storage_state: self.storage_state.as_deref().map(read_state).transpose()?,
            uses_profile: self.profile.is_some() || self.cdp.is_some(),
            project: std::env::current_dir()?,
            allow_evaluate: self.allow_evaluate,
            is_trusted: false,
            secrets: None,
            plugins: self.plugins.clone(),
            locator_order: self
                .locator_order
                .iter()
                .flat_map(|order| order.split(','))
                .map(strategy)
                .collect::<Result<_>>()?,
        })
    }

    /// The context options that were asked for, under Playwright's names.
    pub fn context_flags(&self) -> Result<serde_json::Map<String, serde_json::Value>> {
        let (asked, usual) =
            (serde_json::json!(self.session_options(None)?.context), serde_json::json!(ContextOptions::default()));
        let is_given =
            |name: &str| (name == "viewport" && self.viewport.is_some()) || (name == "locale" && self.locale.is_some());
        let is_asked = |(name, value): &(&String, &serde_json::Value)| {
            !value.is_null() && (usual[name] != **value || is_given(name)) && *name != "proxy"
        };
        Ok(asked
            .as_object()
            .into_iter()
            .flatten()
            .filter(is_asked)
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect())
    }
}

impl AutopilotArgs {
    pub fn settings(&self, timeout: Duration, console: Option<std::net::SocketAddr>) -> Result<Settings> {
        let usual = Settings::default();
        let origins = |name, given: &Option<Vec<String>>| {
            given
                .iter()
                .flatten()
                .map(|origin| origin.parse().map_err(|error| SetupError::setting(name, error)))
                .collect::<Result<_>>()
        };
        let seconds = |name, given: Option<f64>, usual| {
            let time = given.map_or(Some(usual), |seconds| {
                Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero())
            });
            time.ok_or_else(|| SetupError::setting(name, "expected a number of seconds above 0"))
        };
        let within = |name, given: Option<usize>, usual, range: std::ops::RangeInclusive<usize>| {
            let problem =
                || SetupError::setting(name, format!("expected a number from {} to {}", range.start(), range.end()));
            Some(given.unwrap_or(usual)).filter(|number| range.contains(number)).ok_or_else(problem)
        };
        let model = self
            .model
            .as_deref()
            .filter(|model| !model.is_empty())
            .map(|model| ModelChoice::parse(model, self.model_url.as_deref()));
        Ok(Settings {
            model: model.transpose().map_err(|error| SetupError::setting("--model", error))?,
            max_steps: within("--max-steps", self.max_steps, usual.max_steps, 1..=MOST_STEPS)?,
            time_limit: seconds("--time-limit", self.time_limit, usual.time_limit)?,
            model_timeout: seconds("--model-timeout", self.model_timeout, usual.model_timeout)?,
            observation_tokens: within(
                "--observation-tokens",
                self.observation_tokens,
                usual.observation_tokens,
                300..=100_000,
            )?,
            sends_screenshots: !self.no_screenshots,
            allowed_origins: origins("--allow-origin", &self.allow_origin)?,
            blocked_origins: origins("--block-origin", &self.block_origin)?,
            allows_destructive: self.allow_destructive,
            console,
            timeout,
            app: self.app.hints()?.into(),
            outside_server: self
                .mcp_server
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(|error| SetupError::setting("--mcp-server", error))?,
        })
    }
}

fn strategy(name: &str) -> Result<Strategy> {
    serde_json::from_value(name.trim().into()).map_err(|error| SetupError::setting("--locator-order", error))
}

fn viewport(text: &str) -> Result<Size> {
    let side = |number: &str| number.trim().parse().ok().filter(|side| (1..=10_000).contains(side));
    let size = text
        .split_once(['x', 'X', '×', ','])
        .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }));
    size.ok_or_else(|| SetupError::setting("--viewport", format!("{text:?} is not a size such as 1280x720")))
}

fn credentials(text: &str) -> Result<Credentials> {
    let (username, password) =
        text.split_once(':').ok_or_else(|| SetupError::setting("--http-credentials", "expected USER:PASSWORD"))?;
    Ok(Credentials { username: username.to_owned(), password: password.to_owned(), origin: None })
}

fn proxy(text: &str) -> Result<Proxy> {
    let url = Url::parse(&if text.contains("://") { text.to_owned() } else { format!("http://{text}") });
    let url = url.map_err(|error| {
        SetupError::setting("--proxy", format!("expected a URL such as http://proxy:3128 ({error})"))
    })?;
    let decoded = |part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned();
    let credentials = (!url.username().is_empty()).then(|| Credentials {
        username: decoded(url.username()),
        password: decoded(url.password().unwrap_or_default()),
        origin: None,
    });
    if credentials.is_some() && url.scheme().starts_with("socks") {
        return Err(SetupError::setting("--proxy", "Chromium cannot log in to a SOCKS proxy, only to an HTTP one"));
    }
    Ok(Proxy {
        server: format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..url::Position::AfterPort]),
        credentials,
    })
}
