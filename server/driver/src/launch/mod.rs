//! Starts a browser, or connects to one that is running.

mod detect;
mod folder;
mod install;
mod profile;
mod remote;

pub use install::{InstalledBrowser, install_browser};

use crate::cdp::Transport;
use crate::{Error, Proxy, Result};
use folder::Folder;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use tokio::process::{Child, Command};

pub(crate) const START_TIMEOUT: Duration = Duration::from_secs(60);
const LONGEST_SOCKET_FOLDER: usize = 56;
const EXIT_TIME: Duration = Duration::from_secs(3);

/// Pages must behave as they do under Playwright, and the browser must not talk to the network by itself.
const FLAGS: &[&str] = &[
    "--allow-pre-commit-input",
    // These two services call home in spite of the flags below, unless their addresses lead nowhere.
    "--component-updater=url-source=data:,",
    r#"--gaia-config-contents={"urls":{"list_accounts_url":{"url":"data:,"}}}"#,
    "--disable-back-forward-cache",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-quic",
    "--disable-renderer-backgrounding",
    "--disable-search-engine-choice-screen",
    "--disable-sync",
    "--enable-automation",
    "--enable-unsafe-swiftshader",
    "--force-color-profile=srgb",
    // Errors only. Unless it has both flags, the headless shell also writes what pages log, passwords included.
    "--enable-logging=stderr",
    "--log-level=2",
    "--metrics-recording-only",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    // Room for the default viewport under the toolbar.
    "--window-size=1280,807",
];

const DISABLED_FEATURES: &[&str] = &[
    "AutofillServerCommunication",
    "DestroyProfileOnBrowserClose",
    "DialMediaRouteProvider",
    "GlobalMediaControls",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    // With it, each navigation within a site builds the tab's frame and compositor anew.
    "RenderDocument",
    // A spare process belongs to the last context, so each test would start one in vain.
    "SpareRendererForSitePerProcess",
    "ThirdPartyStoragePartitioning",
    "Translate",
    // The browser's own assistants and predictors, which set themselves up in each new context.
    "AiModeOmniboxEntryPoint",
    "AimEnabled",
    "ContextualTasks",
    "Glic",
    "LoadingPredictorPrefetch",
    "PageContentAnnotations",
    "PreconnectToSearch",
    "SegmentationPlatform",
    // Each new window would load these pages of the browser's own UI, at more cost than the tab itself.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
];

const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    "--hide-scrollbars",
    "--mute-audio",
    // These are about the window around the page, which nobody sees.
    "--animation-duration-scale=0",
    "--disable-infobars",
    "--wm-window-animations-disabled",
    // With no mouse attached, `@media (hover)` and `(pointer: fine)` would not match.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LaunchOptions {
    pub executable: Option<PathBuf>,
    pub headed: bool,
    /// With no `executable`, takes Chromium's headless shell if it is installed.
    pub prefers_shell: bool,
    pub no_sandbox: bool,
    /// Further arguments, from a project's config.
    pub args: Vec<String>,
    /// The address of a running browser, to use in place of starting one.
    pub cdp: Option<String>,
    /// A profile folder that outlives the browser.
    pub profile: Option<PathBuf>,
    /// For the profile's own context. Other contexts are given theirs when they are made.
    pub proxy: Option<Proxy>,
}

impl LaunchOptions {
    pub fn find_executable(&self) -> Result<PathBuf> {
        Ok(self.find_executables()?.swap_remove(0))
    }

    /// Best first, and never empty.
    pub(crate) fn find_executables(&self) -> Result<Vec<PathBuf>> {
        detect::find_browsers(self.executable.as_deref(), self.prefers_shell)
    }
}

/// What must be cleaned up when we are done with a browser.
pub(crate) struct Process {
    child: Option<Child>,
    /// Holds the profile, the downloads and the browser's log.
    pub folder: Folder,
    keeps_profile: bool,
    /// False for a snap, and for a browser that may be on another machine.
    pub sees_our_files: bool,
}

fn folder_in(parent: PathBuf) -> Result<Folder> {
    let folder = Folder::new_in(&parent)?;
    tokio::task::spawn_blocking(move || folder::remove_abandoned(&parent));
    Ok(folder)
}

pub(crate) async fn connect(address: &str) -> Result<(Transport, Process)> {
    let folder = folder_in(std::env::temp_dir())?;
    let transport = Transport::web_socket(&remote::socket_url(address).await?).await?;
    Ok((transport, Process { child: None, folder, keeps_profile: true, sees_our_files: false }))
}

pub(crate) async fn start(executable: &Path, options: &LaunchOptions) -> Result<(Transport, Process)> {
    let snap_folder = detect::snap_folder(executable);
    let sees_our_files = snap_folder.is_none();
    let folder = folder_in(snap_folder.unwrap_or_else(std::env::temp_dir))?;
    let profile = options.profile.clone().unwrap_or_else(|| folder.path().join("profile"));
    let profile = std::path::absolute(&profile).map_err(|error| Error::file(&profile, &error))?;
    profile::check(&profile)?;
    let log = folder.path().join("browser.log");
    let log = std::fs::File::create(&log).map_err(|error| Error::file(&log, &error))?;

    let mut command = Command::new(executable);
    command.args(FLAGS).arg(format!("--disable-features={}", DISABLED_FEATURES.join(",")));
    command.arg(format!("--user-data-dir={}", profile.display()));
    command.args(if options.headed { &[] } else { HEADLESS_FLAGS }).args(&options.args);
    if options.no_sandbox {
        command.arg("--no-sandbox");
    }
    if let Some(proxy) = &options.proxy {
        command.arg(format!("--proxy-server={}", proxy.server)).arg("--proxy-bypass-list=<-loopback>");
    }
    // Chromium leaves a folder for its socket behind when it is killed. A socket's path must be short.
    if cfg!(target_os = "linux") && folder.path().as_os_str().len() <= LONGEST_SOCKET_FOLDER {
        command.env("TMPDIR", folder.path());
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log).kill_on_drop(true);
    let failed = |error| Error::Launch(format!("Could not start {}: {error}", executable.display()));
    let (transport, child) = spawn(command, &profile).await.map_err(failed)?;
    Ok((transport, Process { child: Some(child), folder, keeps_profile: options.profile.is_some(), sees_our_files }))
}

/// Pipes open no port that another program could use, and Chromium exits when they close.
#[cfg(unix)]
async fn spawn(mut command: Command, _profile: &Path) -> std::io::Result<(Transport, Child)> {
    use command_fds::{CommandFdExt, FdMapping};
    use tokio::net::unix::pipe::pipe;

    let (writer, their_reader) = pipe()?;
    let (their_writer, reader) = pipe()?;
    let mappings = vec![
        FdMapping { parent_fd: their_reader.into_blocking_fd()?, child_fd: 3 },
        FdMapping { parent_fd: their_writer.into_blocking_fd()?, child_fd: 4 },
    ];
    command.arg("--remote-debugging-pipe").fd_mappings(mappings).map_err(std::io::Error::other)?;
    if rustix::process::geteuid().is_root() {
        command.arg("--no-sandbox");
    }
    // A group of its own lets us end its helpers with it, and keeps Ctrl-C from reaching it first.
    let child = command.process_group(0).spawn()?;
    Ok((Transport::pipes(writer, reader), child))
}

#[cfg(not(unix))]
async fn spawn(mut command: Command, profile: &Path) -> std::io::Result<(Transport, Child)> {
    let port_file = profile.join("DevToolsActivePort");
    let _ = std::fs::remove_file(&port_file);
    let mut child = command.arg("--remote-debugging-port=0").spawn()?;
    let started = std::time::Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > START_TIMEOUT {
            return Err(std::io::Error::other("it has opened no debugging port. A policy may forbid that"));
        }
        if let Some((port, path)) = std::fs::read_to_string(&port_file).unwrap_or_default().split_once('\n') {
            let url = format!("ws://127.0.0.1:{}{}", port.trim(), path.trim());
            return Ok((Transport::web_socket(&url).await.map_err(std::io::Error::other)?, child));
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    Err(std::io::Error::other("it exited at once"))
}

impl Process {
    /// Whether we started the browser, and so may end it.
    pub fn is_ours(&self) -> bool {
        self.child.is_some()
    }

    /// The browser's last words, for when it does not start.
    pub fn last_output(&self) -> String {
        let log = std::fs::read_to_string(self.folder.path().join("browser.log")).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        // A stack trace follows the cause of a crash.
        let end = lines.iter().position(|line| line.contains(":FATAL:")).map_or(lines.len(), |fatal| fatal + 1);
        lines[end.saturating_sub(8)..end].join("\n")
    }

    /// Ends the browser, which has been asked to close, and removes its folder.
    pub async fn end(mut self) {
        let Some(child) = &mut self.child else { return };
        #[cfg(unix)]
        let group = child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?));
        if self.keeps_profile {
            // It writes its cookies on the way out.
            let _ = tokio::time::timeout(EXIT_TIME, child.wait()).await;
        }
        #[cfg(unix)]
        if let Some(group) = group {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = child.kill().await;
        // A dying helper may still write a file while the folder is being emptied.
        for _ in 0..20 {
            if tokio::fs::remove_dir_all(self.folder.path()).await.is_ok() {
                break;
            }
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    }
}
