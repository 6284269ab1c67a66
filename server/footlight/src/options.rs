//! Turns the settled flags into the options of the browser, the session and the autopilot.

use crate::cli::{AutopilotArgs, SessionArgs};
use crate::error::{Result, SetupError};
use footlight_autopilot::{MAX_STEPS, ModelChoice, Settings};
use footlight_driver::{AppCredentials, ContextOptions, Credentials, LaunchOptions, Media, Proxy, StorageState};
use footlight_protocol::Size;
use footlight_protocol::inspect::Strategy;
use footlight_session::{Mask, SessionOptions, read_text, typed_address, without_credentials};
use footlight_suite::Flags;
use serde_json::json;
use std::path::Path;
use std::time::Duration;
use url::Url;

const DEFAULT_TIMEOUT_MS: u64 = 5000;

/// An absolute URL, from what a person typed.
pub fn absolute_url(name: &'static str, typed: &str) -> Result<String> {
    let local_file = dunce::canonicalize(typed).ok().filter(|path| path.is_file());
    let url = local_file
        .and_then(|path| Url::from_file_path(path).ok())
        .map_or_else(|| Url::parse(&typed_address(typed)), Ok);
    url.map(String::from)
        .map_err(|error| SetupError::setting(name, format!("{:?} is not a URL ({error})", Mask::default().text(typed))))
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
            no_sandbox: self.no_sandbox,
            args: Vec::new(),
            cdp: self.cdp.clone(),
            proxy: self.proxy.as_deref().filter(|_| self.profile.is_some()).map(proxy).transpose()?,
            profile: self.profile.clone(),
        })
    }

    fn has_own_browser(&self) -> bool {
        self.profile.is_some() || self.cdp.is_some()
    }

    /// Why the user's own tabs and logins cannot be used, though they have asked for their own browser.
    pub fn reason_for_fresh_context(&self) -> Option<&'static str> {
        if self.has_own_browser() && self.storage_state.is_some() {
            Some("--storage-state would replace the cookies of your own browser")
        } else if self.cdp.is_some() && self.proxy.is_some() {
            Some("--proxy cannot be applied to the tabs of a browser that is running already")
        } else {
            None
        }
    }

    fn app_credentials(&self) -> Result<Option<AppCredentials>> {
        let Some(text) = &self.http_credentials else { return Ok(None) };
        let origins = self.http_credentials_origin.iter().flatten();
        let origins = origins.map(|url| absolute_url("--http-credentials-origin", url)).collect::<Result<_>>()?;
        Ok(Some(AppCredentials {
            credentials: credentials(text)?,
            origins,
            follows_base_url: true,
            first_opened: None,
        }))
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
        let mut context = ContextOptions {
            viewport: self.viewport.as_deref().map(viewport).transpose()?.or(context.viewport),
            locale: self.locale.clone().or(context.locale),
            timezone_id: self.timezone.clone(),
            proxy: self.proxy.as_deref().map(proxy).transpose()?,
            app_credentials: self.app_credentials()?,
            ignore_https_errors: self.ignore_https_errors,
            test_id_attribute: self.test_id_attribute.clone().unwrap_or(context.test_id_attribute),
            ..context
        };
        set_base_url(&mut context, base_url.as_deref().or(start_url.filter(|url| !url.starts_with("about:"))));
        let read_state =
            |path: &Path| StorageState::parse(&read_text(path)?).map_err(|error| SetupError::file(path, error));
        Ok(SessionOptions {
            name: "default".to_owned(),
            context,
            storage_state: self.storage_state.as_deref().map(read_state).transpose()?,
            uses_profile: self.has_own_browser() && self.reason_for_fresh_context().is_none(),
            is_guest: false,
            shop: None,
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

    /// `footlight.toml` is for the console. With a Playwright config, tests take from it only what the config has no
    /// word on. With none they take all but the timeout.
    pub fn for_project(self, has_config: bool) -> Self {
        let Some(given) = self.given.clone() else { return self };
        if !has_config {
            return Self { given: Some(Box::new(Self { timeout: given.timeout, ..self.clone() })), ..self };
        }
        let Self { allow_evaluate, timeout, locator_order, browser, no_sandbox, base_url, plugins, .. } = self;
        Self {
            allow_evaluate,
            timeout,
            locator_order,
            browser,
            no_sandbox,
            base_url,
            plugins,
            given: Some(given.clone()),
            ..*given
        }
    }

    /// What tests must follow, whatever their config says.
    pub fn flags(&self) -> Result<Flags> {
        let given = self.given.as_deref().unwrap_or(self);
        let options = given.session_options(None)?;
        let mut context = given.context_flags()?;
        if let Some(path) = &given.storage_state {
            let state = serde_json::from_str(&read_text(path)?).map_err(|error| SetupError::file(path, error))?;
            context.insert("storageState".to_owned(), state);
        }
        if let Some(Proxy { server, credentials }) = options.context.proxy {
            let mut proxy =
                credentials.map_or(json!({}), |it| json!({ "username": it.username, "password": it.password }));
            proxy["server"] = server.into();
            context.insert("proxy".to_owned(), proxy);
        }
        let launch = given.launch_options()?;
        Ok(Flags {
            context,
            timeout: given.timeout.map(Duration::from_millis),
            credentials: options.context.app_credentials,
            executable: launch.executable.clone().map(|named| launch.find_executable().unwrap_or(named)),
            headless: (given.headless || given.headed).then_some(!launch.headed),
            cdp: launch.cdp,
            fallback_base_url: self.session_options(None)?.context.base_url,
        })
    }

    /// The context options that were asked for, under Playwright's names.
    pub fn context_flags(&self) -> Result<serde_json::Map<String, serde_json::Value>> {
        let (asked, usual) = (json!(self.session_options(None)?.context), json!(ContextOptions::default()));
        let is_given = |name: &str| match name {
            "viewport" => self.viewport.is_some() || self.device.is_some(),
            "deviceScaleFactor" | "isMobile" | "hasTouch" => self.device.is_some(),
            "locale" => self.locale.is_some(),
            "testIdAttribute" => self.test_id_attribute.is_some(),
            _ => false,
        };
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
            start_url: None,
            model: model.transpose().map_err(|error| SetupError::setting("--model", error))?,
            max_steps: within("--max-steps", self.max_steps, usual.max_steps, 1..=MAX_STEPS)?,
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
            outside_code_tools: self.allow_tool.clone().unwrap_or_default(),
        })
    }
}

/// A base URL is saved with each test, so its credentials are taken out and given to its server in another way.
pub fn set_base_url(context: &mut ContextOptions, address: Option<&str>) {
    context.base_url = address.map(str::to_owned);
    let Some(url) = address.and_then(|address| Url::parse(address).ok()) else { return };
    if let Some(credentials) = credentials_of(&url) {
        let origins = vec![url.origin().ascii_serialization()];
        let app = AppCredentials { credentials, origins, follows_base_url: false, first_opened: None };
        context.app_credentials = Some(app);
    }
    let plain = without_credentials(url.clone());
    if plain != url {
        context.base_url = Some(plain.into());
    }
}

fn credentials_of(url: &Url) -> Option<Credentials> {
    let decoded = |part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned();
    (!url.username().is_empty()).then(|| Credentials {
        username: decoded(url.username()),
        password: decoded(url.password().unwrap_or_default()),
        origin: None,
        send: None,
    })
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
    Ok(Credentials { username: username.to_owned(), password: password.to_owned(), ..Default::default() })
}

fn proxy(text: &str) -> Result<Proxy> {
    let url = Url::parse(&if text.contains("://") { text.to_owned() } else { format!("http://{text}") });
    let url = url.map_err(|error| {
        SetupError::setting("--proxy", format!("expected a URL such as http://proxy:3128 ({error})"))
    })?;
    let credentials = credentials_of(&url);
    if credentials.is_some() && url.scheme().starts_with("socks") {
        return Err(SetupError::setting("--proxy", "Chromium cannot log in to a SOCKS proxy, only to an HTTP one"));
    }
    Ok(Proxy {
        server: format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..url::Position::AfterPort]),
        credentials,
    })
}
