//! The command line. Each option can also come from a `FOOTLIGHT_*` variable, or from `footlight.toml`.

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// A live browser beside a console that speaks Playwright.
#[derive(Parser)]
#[command(name = "footlight", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Options also come from FOOTLIGHT_* variables, then from footlight.toml in the current folder.")]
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
}

#[derive(Args)]
pub struct ServeArgs {
    /// The page to start on, and the base URL [default: the demo shop]
    pub url: Option<String>,
    /// The console's port; 0 picks a free one [default: 8080]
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
    pub session: SessionArgs,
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
#[derive(Args)]
pub struct SessionArgs {
    /// Let snippets run script in the page: evaluate, init scripts, javascript: URLs
    #[arg(long, env = "FOOTLIGHT_ALLOW_EVALUATE", value_parser = BoolishValueParser::new())]
    pub allow_evaluate: bool,
    /// How long each operation and assertion may take; 0 is no limit [default: 5000]
    #[arg(long, env = "FOOTLIGHT_TIMEOUT", value_name = "MS")]
    pub timeout: Option<u64>,
    /// Which locators to suggest first [default: role,label,placeholder,text,testId]
    #[arg(long, env = "FOOTLIGHT_LOCATOR_ORDER", value_name = "KINDS")]
    pub locator_order: Option<String>,

    /// Run the browser with no window (the default)
    #[arg(long, help_heading = "Browser")]
    pub headless: bool,
    /// Show the browser's window
    #[arg(long, env = "FOOTLIGHT_HEADED", value_parser = BoolishValueParser::new(), help_heading = "Browser")]
    pub headed: bool,
    /// The Chromium or Chrome to run [default: the first that is found]
    #[arg(long, env = "FOOTLIGHT_BROWSER", value_name = "PATH", help_heading = "Browser")]
    pub browser: Option<PathBuf>,
    /// Use a browser that is already running, with its tabs and logins
    #[arg(long, env = "FOOTLIGHT_CDP", value_name = "URL", help_heading = "Browser")]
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
    /// Such as de-DE [default: en-US]
    #[arg(long, env = "FOOTLIGHT_LOCALE", help_heading = "Context")]
    pub locale: Option<String>,
    /// Such as Europe/Berlin
    #[arg(long, env = "FOOTLIGHT_TIMEZONE", help_heading = "Context")]
    pub timezone: Option<String>,
    /// Such as http://user:password@proxy:3128 or socks5://proxy:1080
    #[arg(long, env = "FOOTLIGHT_PROXY", value_name = "URL", hide_env_values = true, help_heading = "Context")]
    pub proxy: Option<String>,
    /// For HTTP authentication
    #[arg(
        long,
        env = "FOOTLIGHT_HTTP_CREDENTIALS",
        value_name = "USER:PASSWORD",
        hide_env_values = true,
        help_heading = "Context"
    )]
    pub http_credentials: Option<String>,
    /// Accept self-signed and expired certificates
    #[arg(long, env = "FOOTLIGHT_IGNORE_HTTPS_ERRORS", value_parser = BoolishValueParser::new(), help_heading = "Context")]
    pub ignore_https_errors: bool,
    /// The attribute that getByTestId reads [default: data-testid]
    #[arg(long, env = "FOOTLIGHT_TEST_ID_ATTRIBUTE", value_name = "NAME", help_heading = "Context")]
    pub test_id_attribute: Option<String>,
}
