//! What a Markdown test runs with, in the Test tab, in Verify and under `footlight run`.

use crate::Flags;
use crate::markdown::Document;
use crate::playwright::ProjectSettings;
use footlight_driver::{ContextOptions, Credentials, LaunchOptions, Page, Proxy};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Console, Timeouts};
use footlight_session::{BrowserKeeper, ContextSource, Result};
use serde_json::{Map, Value};
use std::sync::Arc;
use std::time::Duration;

/// Playwright Test's defaults.
const TEST_TIMEOUT: Duration = Duration::from_secs(30);
pub const USUAL_TIMEOUTS: Timeouts = Timeouts { action: Duration::ZERO, expect: Duration::from_secs(5) };

/// All that the user's own browser takes from a config, since its cookies and its window are theirs.
const OPTIONS_FOR_PROFILE: [&str; 2] = ["baseURL", "testIdAttribute"];

/// A timeout of zero is no limit.
#[derive(Clone)]
pub struct TestSettings {
    /// It wins over the test's own.
    base_url: Option<String>,
    /// From a Playwright config: what the context is made from, and its `use`.
    project: Option<(ContextSource, Map<String, Value>)>,
    pub test_timeout: Duration,
    pub timeouts: Timeouts,
}

impl TestSettings {
    /// For a project with no Playwright config. `usual` holds unless `--timeout` is given.
    pub fn new(flags: &Flags, usual: Timeouts) -> Self {
        let timeouts = flags.timeout.map_or(usual, Timeouts::from);
        Self {
            base_url: flags.base_url().map(str::to_owned),
            project: None,
            // With no config to raise it in, it must leave room for one call to use up its time.
            test_timeout: match flags.timeout {
                Some(Duration::ZERO) => Duration::ZERO,
                given => TEST_TIMEOUT.saturating_add(given.unwrap_or_default()),
            },
            timeouts,
        }
    }

    /// The project's own Playwright has applied the flags already.
    pub fn of_project(project: ProjectSettings, flags: &Flags, keeper: &Arc<BrowserKeeper>) -> Self {
        let ProjectSettings { mut context, launch_args, executable_path, timeout, action_timeout, expect_timeout } =
            project;
        // One with a `bypass` stays among the options, for `open_page` to refuse.
        let has_bypass =
            context.get("proxy").is_some_and(|proxy| proxy["bypass"].as_str().is_some_and(|it| !it.is_empty()));
        let proxy = if has_bypass { None } else { context.remove("proxy") };
        let options = ContextOptions {
            proxy: proxy.as_ref().and_then(proxy_of),
            app_credentials: flags.credentials.clone(),
            ..ContextOptions::default()
        };
        let own = keeper.options();
        let executable = flags.executable.clone().or(executable_path).or(own.executable.clone());
        let is_same_browser = own.cdp.is_some() || (launch_args.is_empty() && executable == own.executable);
        let keeper = match is_same_browser {
            true => keeper.clone(),
            false => keeper.with_options(LaunchOptions { executable, args: launch_args, profile: None, ..own.clone() }),
        };
        Self {
            base_url: context.get("baseURL").and_then(Value::as_str).map(str::to_owned),
            project: Some((ContextSource { keeper, options, storage_state: None }, context)),
            test_timeout: duration(timeout),
            timeouts: Timeouts { action: duration(action_timeout), expect: duration(expect_timeout) },
        }
    }

    /// Starts the console over, and gives the test's first page.
    pub async fn open_page(&self, console: &Console, document: &Document) -> Result<Page> {
        let session = console.session();
        let uses_profile = session.options().uses_profile;
        session.set_context_source(self.project.as_ref().filter(|_| !uses_profile).map(|(source, _)| source.clone()));
        session.set_base_url(self.base_url.as_deref().or(document.header.base_url.as_deref())).await?;
        console.start_over();
        let page = session.renew().await?;
        if let Some((_, options)) = &self.project {
            if options.contains_key("proxy") {
                let message = "The \"bypass\" option of a proxy is not supported in a Markdown test.";
                return Err(Failure::new(ErrorCode::NotSupported, message));
            }
            let mut options = options.clone();
            options.retain(|name, _| !uses_profile || OPTIONS_FOR_PROFILE.contains(&name.as_str()));
            console.apply_use(page.id(), &options).await?;
        }
        Ok(page)
    }
}

fn proxy_of(option: &Value) -> Option<Proxy> {
    let text = |name: &str| option[name].as_str().map(str::to_owned);
    let password = text("password").unwrap_or_default();
    let credentials = text("username").map(|username| Credentials { username, password, ..Default::default() });
    Some(Proxy { server: text("server")?, credentials })
}

pub fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
