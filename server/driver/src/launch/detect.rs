//! Finds Chromium or Chrome on this machine.

use crate::{Error, Result};
use std::path::{Path, PathBuf};

const COMMANDS: &[&str] =
    &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"];
const SHELL_COMMANDS: &[&str] = &["chromium-headless-shell", "chrome-headless-shell"];

const ADVICE: &str = if cfg!(target_os = "macos") {
    "Install one with `brew install --cask google-chrome`"
} else if cfg!(windows) {
    "Install one with `winget install Google.Chrome`"
} else {
    "Install one with your package manager (`sudo apt install chromium`, `sudo dnf install chromium`)"
};

pub(super) fn find_browser(given: Option<&Path>, prefers_shell: bool) -> Result<PathBuf> {
    let found = match given {
        Some(path) => which::which(path).ok(),
        None => {
            let on_path = |commands: &[&str]| commands.iter().find_map(|command| which::which(command).ok());
            let shell = if prefers_shell { on_path(SHELL_COMMANDS) } else { None };
            shell
                .or_else(super::install::installed_program)
                .or_else(|| on_path(COMMANDS))
                .or_else(|| usual_places().into_iter().find(|path| path.is_file()))
        }
    };
    found.ok_or_else(|| {
        let problem = match given {
            Some(path) => format!("There is no Chromium or Chrome to run at {}", path.display()),
            None => "Footlight needs Chromium or Chrome, and found neither".to_owned(),
        };
        Error::Launch(format!(
            "{problem}. {ADVICE}, download one with `footlight install-browser`, or give its path with --browser."
        ))
    })
}

fn usual_places() -> Vec<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let (folders, programs): (_, &[&str]) = if cfg!(target_os = "macos") {
        (
            vec![Some("/Applications".into()), variable("HOME").map(|home| home.join("Applications"))],
            &[
                "Google Chrome.app/Contents/MacOS/Google Chrome",
                "Chromium.app/Contents/MacOS/Chromium",
                "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            ],
        )
    } else if cfg!(windows) {
        (
            ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].map(variable).to_vec(),
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Chromium\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
            ],
        )
    } else {
        (vec![Some("/".into())], &["opt/google/chrome/chrome", "snap/bin/chromium", "usr/lib/chromium/chromium"])
    };
    programs.iter().flat_map(|program| folders.iter().flatten().map(move |folder| folder.join(program))).collect()
}
