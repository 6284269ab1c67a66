//! The command line. Each option can also come from a `FOOTLIGHT_*` variable, or from `footlight.toml`.

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};
use footlight_suite::run::{Pattern, share_of_cores, split_line};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  footlight                                  Open the console on the demo shop
  footlight localhost:3000                   Open it on your app
  footlight debug -- npx playwright test     Hold your own test where it fails, and mend it
  footlight eval --url localhost:3000 'page.title()'
  footlight run tests --html report          Run Markdown tests and Playwright specs
  footlight export tests/log-in.md --to ts   Print a test for @playwright/test
  footlight goal 'click Log in'              Give the autopilot a goal
  footlight doctor                           Check the set-up

Options also come from FOOTLIGHT_* variables, then from footlight.toml in the current folder.
Exit codes: 0 done, 1 a snippet, test or goal failed, 2 bad usage or set-up.";

/// A live browser beside a console that speaks Playwright.
#[derive(Parser)]
#[command(name = "footlight", version, args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: ServeArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the console and open it (the default)
    Serve(ServeArgs),
    /// Run one snippet and print its value
    Eval(EvalArgs),
    /// Run your own test command with the console attached, and hold it where it fails
    Debug(DebugArgs),
    /// Run Markdown tests, and specs with the project's own Playwright
    Run(RunArgs),
    /// Serve the console on a Playwright trace, or on a folder that holds some
    Trace(TraceArgs),
    /// Explain each failure in a Playwright trace, or in a folder that holds some
    Explain(ExplainArgs),
    /// Print a Markdown test as a plain Playwright test
    Export(ExportArgs),
    /// Use the console and its test commands in a terminal
    Shell(ShellArgs),
    /// Give the autopilot a goal, and follow it in the terminal
    Goal(GoalArgs),
    /// Serve the browser tools to a coding agent, by MCP on standard input and output
    Mcp(McpArgs),
    /// Check the browser, the data folder, the model and the plugins
    Doctor(DoctorArgs),
    /// Download Chrome for Testing into the cache folder, where the other commands find it
    InstallBrowser {
        /// A server that has Google's files under the same paths
        #[arg(long, env = "FOOTLIGHT_MIRROR", value_name = "URL")]
        mirror: Option<String>,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct McpArgs {
    /// The page to start on, and the base URL [default: a blank page]
    pub url: Option<String>,
    #[arg(long = "url", value_name = "URL", hide = true, conflicts_with = "url")]
    pub url_flag: Option<String>,
    /// The project's folder, for a host that starts its servers elsewhere [default: this one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct TraceArgs {
    /// A trace's zip, or a folder such as test-results
    pub path: PathBuf,
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// A trace's zip, or a folder such as test-results
    pub path: PathBuf,
    /// Print the failures as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct ServeArgs {
    /// The page to start on, and the base URL [default: the demo shop]
    pub url: Option<String>,
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

/// The options of every command that can show its browser in the web console.
#[derive(Args)]
pub struct ServerArgs {
    /// The console's port; 0 picks a free one [default: 8080 for serve, else a free one]
    #[arg(long, env = "FOOTLIGHT_PORT")]
    pub port: Option<u16>,
    /// The address to listen on; beyond loopback it needs --token [default: 127.0.0.1]
    #[arg(long, env = "FOOTLIGHT_HOST")]
    pub host: Option<String>,
    /// A secret that every client must present
    #[arg(long, env = "FOOTLIGHT_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// Where Footlight keeps its own files [default: .footlight]
    #[arg(long, env = "FOOTLIGHT_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Do not open the console in your browser
    #[arg(long, env = "FOOTLIGHT_NO_OPEN", value_parser = BoolishValueParser::new())]
    pub no_open: bool,
    #[command(flatten)]
    pub autopilot: AutopilotArgs,
}

#[derive(Args)]
pub struct GoalArgs {
    /// What to do. With no model, spell out the steps: "type demo into Username, click Sign in"
    pub goal: String,
    /// The page to start on, and the base URL [default: a blank page if the goal names a URL, else the demo shop]
    #[arg(long)]
    pub url: Option<String>,
    /// If the goal is reached, save its steps as a Markdown test
    #[arg(long, value_name = "FILE")]
    pub save: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct AutopilotArgs {
    /// The model for goals; PROVIDER is openai, gemini, anthropic or ollama [default: the built-in planner]
    #[arg(long, env = "FOOTLIGHT_MODEL", value_name = "PROVIDER:NAME", help_heading = "Autopilot")]
    pub model: Option<String>,
    /// The address of the model's server, if it is not the provider's own
    #[arg(long, env = "FOOTLIGHT_MODEL_URL", value_name = "URL", hide_env_values = true, help_heading = "Autopilot")]
    pub model_url: Option<String>,
    /// How long a model may stay silent [default: 120]
    #[arg(long, env = "FOOTLIGHT_MODEL_TIMEOUT", value_name = "SECONDS", help_heading = "Autopilot")]
    pub model_timeout: Option<f64>,
    /// The most steps for one goal, up to 60 [default: 20]
    #[arg(long, env = "FOOTLIGHT_MAX_STEPS", value_name = "N", help_heading = "Autopilot")]
    pub max_steps: Option<usize>,
    /// The most time for one goal [default: 300]
    #[arg(long, env = "FOOTLIGHT_TIME_LIMIT", value_name = "SECONDS", help_heading = "Autopilot")]
    pub time_limit: Option<f64>,
    /// Another origin that the autopilot or an MCP agent may go to, such as https://example.com or *.example.com; may be repeated
    #[arg(
        long,
        env = "FOOTLIGHT_ALLOW_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ',',
        help_heading = "Autopilot"
    )]
    pub allow_origin: Option<Vec<String>>,
    /// A site that they may never go to, with its subdomains; may be repeated
    #[arg(
        long,
        env = "FOOTLIGHT_BLOCK_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ',',
        help_heading = "Autopilot"
    )]
    pub block_origin: Option<Vec<String>>,
    /// Let them delete, pay, send and the like without asking
    #[arg(long, env = "FOOTLIGHT_ALLOW_DESTRUCTIVE", value_parser = BoolishValueParser::new(), help_heading = "Autopilot")]
    pub allow_destructive: bool,
    /// How many tokens each look at the page may take [default: 2000]
    #[arg(long, env = "FOOTLIGHT_OBSERVATION_TOKENS", value_name = "N", help_heading = "Autopilot")]
    pub observation_tokens: Option<usize>,
    /// Send the model no pictures
    #[arg(long, env = "FOOTLIGHT_NO_SCREENSHOTS", value_parser = BoolishValueParser::new(), help_heading = "Autopilot")]
    pub no_screenshots: bool,
    /// Give the model the tools of this MCP server, a command or a URL, in place of Footlight's own
    #[arg(
        long,
        env = "FOOTLIGHT_MCP_SERVER",
        value_name = "COMMAND",
        hide_env_values = true,
        help_heading = "Autopilot"
    )]
    pub mcp_server: Option<String>,
    /// A tool of that server that runs code, and that the model may use all the same; may be repeated
    #[arg(long, env = "FOOTLIGHT_ALLOW_TOOL", value_name = "NAME", value_delimiter = ',', help_heading = "Autopilot")]
    pub allow_tool: Option<Vec<String>>,
    /// Only footlight.toml has it.
    #[arg(skip)]
    pub app: crate::settings::AppSection,
}

#[derive(Args)]
pub struct ShellArgs {
    /// The page to start on, and the base URL [default: the demo shop]
    pub url: Option<String>,
    #[arg(long = "url", value_name = "URL", hide = true, conflicts_with = "url")]
    pub url_flag: Option<String>,
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct DebugArgs {
    /// Such as `npx playwright test cart.spec.ts`, `npm run e2e`, `node script.js` or `pytest`
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
    /// Hold before the call on this line; may be repeated
    #[arg(long = "break", value_name = "FILE:LINE", value_parser = breakpoint)]
    pub breakpoints: Vec<(PathBuf, usize)>,
    #[command(flatten)]
    pub server: ServerArgs,
    #[command(flatten)]
    pub session: SessionArgs,
}

#[derive(Args)]
pub struct RunArgs {
    /// Files, folders, or regular expressions for their paths; a spec file may end in :LINE [default: the config's test folder, or this one]
    pub paths: Vec<PathBuf>,
    /// The Playwright config [default: playwright.config.ts or .js in this folder]
    #[arg(long, short, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Run only this project of the config; may be repeated
    #[arg(long, value_name = "NAME")]
    pub project: Vec<String>,
    /// How many tests run at once, or a share of the cores [default: 50%]
    #[arg(long, short = 'j', env = "FOOTLIGHT_WORKERS", value_name = "N", value_parser = workers)]
    pub workers: Option<NonZeroUsize>,
    /// Run one of N parts of the tests, such as 1/3
    #[arg(long, env = "FOOTLIGHT_SHARD", value_name = "I/N", value_parser = shard)]
    pub shard: Option<(usize, usize)>,
    /// How many more times to try a failed test [default: the config's, or 0]
    #[arg(long, env = "FOOTLIGHT_RETRIES", value_name = "N")]
    pub retries: Option<u32>,
    /// Run only the tests whose file, titles or tags match
    #[arg(long, short, env = "FOOTLIGHT_GREP", value_name = "PATTERN", value_parser = Pattern::typed)]
    pub grep: Option<Pattern>,
    /// Write a JUnit XML report
    #[arg(long, env = "FOOTLIGHT_JUNIT", value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write a self-contained report to DIR/index.html
    #[arg(long, env = "FOOTLIGHT_HTML", value_name = "DIR")]
    pub html: Option<PathBuf>,
    /// Hold at page.pause() or where a test fails, with the console on that page
    #[arg(long)]
    pub debug: bool,
    /// Hold before the call on this line; may be repeated
    #[arg(long = "break", value_name = "FILE:LINE", value_parser = breakpoint, requires = "debug", help_heading = "With --debug")]
    pub breakpoints: Vec<(PathBuf, usize)>,

    #[command(flatten, next_help_heading = "With --debug")]
    pub server: ServerArgs,
    #[command(flatten, next_help_heading = None)]
    pub session: SessionArgs,
}

fn breakpoint(text: &str) -> Result<(PathBuf, usize), &'static str> {
    split_line(text)
        .map(|(file, line)| (file.into(), line))
        .ok_or("expected a file and a line, such as cart.spec.ts:12")
}

fn workers(text: &str) -> Result<NonZeroUsize, &'static str> {
    let share = share_of_cores(text).map(|count| NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN));
    share.or_else(|| text.parse().ok()).ok_or("expected a number above 0, or a percentage such as 50%")
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts =
        text.split_once('/').and_then(|(part, parts)| Some((part.parse().ok()?, parts.parse::<u16>().ok()?.into())));
    parts.filter(|(part, parts)| (1..=*parts).contains(part)).ok_or("expected a part and a count, such as 1/3")
}

#[derive(Args)]
pub struct ExportArgs {
    /// A Markdown test
    pub file: PathBuf,
    /// ts or js for @playwright/test, python for pytest-playwright, or a plugin's format
    #[arg(long, default_value = "ts", value_name = "FORMAT")]
    pub to: String,
    /// Include what Playwright needs on a Flutter app, as `flutter: true` in the test does
    #[arg(long)]
    pub flutter: bool,
    /// What relative URLs start from where Playwright is given no base URL, in place of the test's own baseUrl
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
}

#[derive(Args)]
pub struct EvalArgs {
    /// Playwright code, or - to read it from standard input
    #[arg(allow_negative_numbers = true)]
    pub code: String,
    /// The page to open first, and the base URL
    #[arg(long)]
    pub url: Option<String>,
    /// Print the whole result, or the error, as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub session: SessionArgs,
}

/// The options of every command that needs a browser.
#[derive(Args, Clone, Default)]
pub struct SessionArgs {
    /// Let snippets run script in the page: evaluate, init scripts, javascript: URLs
    #[arg(long, env = "FOOTLIGHT_ALLOW_EVALUATE", value_parser = BoolishValueParser::new())]
    pub allow_evaluate: bool,
    /// How long each operation and assertion may take; 0 is no limit [default: 5000 in the console]
    #[arg(long, env = "FOOTLIGHT_TIMEOUT", value_name = "MS")]
    pub timeout: Option<u64>,
    /// Which locators to suggest first [default: role,label,placeholder,text,testId]
    #[arg(long, env = "FOOTLIGHT_LOCATOR_ORDER", value_name = "KINDS")]
    pub locator_order: Option<String>,
    /// Append a line of JSON to this file for each execution and its outcome
    #[arg(long, env = "FOOTLIGHT_EVENT_LOG", value_name = "FILE")]
    pub event_log: Option<PathBuf>,

    /// Run the browser with no window (the default)
    #[arg(long, help_heading = "Browser")]
    pub headless: bool,
    /// Show the browser's window
    #[arg(long, env = "FOOTLIGHT_HEADED", value_parser = BoolishValueParser::new(), help_heading = "Browser")]
    pub headed: bool,
    /// The Chromium or Chrome to run [default: the first that is found]
    #[arg(long, env = "FOOTLIGHT_BROWSER", value_name = "PATH", help_heading = "Browser")]
    pub browser: Option<PathBuf>,
    /// Run the browser without its sandbox: a last resort where it cannot be set up
    #[arg(long, env = "FOOTLIGHT_NO_SANDBOX", value_parser = BoolishValueParser::new(), help_heading = "Browser")]
    pub no_sandbox: bool,
    /// Use a browser that is already running, at its DevTools address (http://… or ws://…)
    #[arg(long, env = "FOOTLIGHT_CDP", value_name = "URL", hide_env_values = true, help_heading = "Browser")]
    pub cdp: Option<String>,
    /// Keep the browser's profile here, to stay logged in
    #[arg(long, env = "FOOTLIGHT_PROFILE", value_name = "DIR", help_heading = "Browser")]
    pub profile: Option<PathBuf>,

    /// What relative URLs start from [default: the start URL]
    #[arg(long, env = "FOOTLIGHT_BASE_URL", value_name = "URL", help_heading = "Context")]
    pub base_url: Option<String>,
    /// Cookies and storage to start with, as Playwright saves them
    #[arg(long, env = "FOOTLIGHT_STORAGE_STATE", value_name = "FILE", help_heading = "Context")]
    pub storage_state: Option<PathBuf>,
    /// The page's size [default: 1280x720]
    #[arg(long, env = "FOOTLIGHT_VIEWPORT", value_name = "WxH", help_heading = "Context")]
    pub viewport: Option<String>,
    /// A device of Playwright's list, such as "iPhone 15"
    #[arg(long, env = "FOOTLIGHT_DEVICE", value_name = "NAME", help_heading = "Context")]
    pub device: Option<String>,
    /// The browser's language, such as de-DE [default: en-US]
    #[arg(long, env = "FOOTLIGHT_LOCALE", help_heading = "Context")]
    pub locale: Option<String>,
    /// The browser's time zone, such as Europe/Berlin
    #[arg(long, env = "FOOTLIGHT_TIMEZONE", help_heading = "Context")]
    pub timezone: Option<String>,
    /// A proxy for the browser, such as http://user:password@proxy:3128 or socks5://proxy:1080
    #[arg(long, env = "FOOTLIGHT_PROXY", value_name = "URL", hide_env_values = true, help_heading = "Context")]
    pub proxy: Option<String>,
    /// The user and password for the app's HTTP authentication
    #[arg(
        long,
        env = "FOOTLIGHT_HTTP_CREDENTIALS",
        value_name = "USER:PASSWORD",
        hide_env_values = true,
        help_heading = "Context"
    )]
    pub http_credentials: Option<String>,
    /// Another origin than the app's that gets them; may be repeated
    #[arg(
        long,
        env = "FOOTLIGHT_HTTP_CREDENTIALS_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ',',
        help_heading = "Context"
    )]
    pub http_credentials_origin: Option<Vec<String>>,
    /// Accept self-signed and expired certificates
    #[arg(long, env = "FOOTLIGHT_IGNORE_HTTPS_ERRORS", value_parser = BoolishValueParser::new(), help_heading = "Context")]
    pub ignore_https_errors: bool,
    /// The attribute that getByTestId reads [default: data-testid]
    #[arg(long, env = "FOOTLIGHT_TEST_ID_ATTRIBUTE", value_name = "NAME", help_heading = "Context")]
    pub test_id_attribute: Option<String>,
    /// Only footlight.toml has them.
    #[arg(skip)]
    pub plugins: Vec<PathBuf>,
    /// As the flags and variables were, before footlight.toml filled them in.
    #[arg(skip)]
    pub given: Option<Box<SessionArgs>>,
}
