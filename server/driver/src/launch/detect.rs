//! Finds Chromium or Chrome on this machine.

use crate::{Error, Result};
use std::collections::HashSet;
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

/// Best first, and never empty.
pub(super) fn find_browsers(given: Option<&Path>, prefers_shell: bool) -> Result<Vec<PathBuf>> {
    let on_path = |commands: &'static [&str]| commands.iter().filter_map(|command| which::which(command).ok());
    let mut found: Vec<_> = match given {
        Some(path) => which::which(path).into_iter().collect(),
        None => on_path(if prefers_shell { SHELL_COMMANDS } else { &[] })
            .chain(super::install::installed_program())
            .chain(on_path(COMMANDS))
            .chain(usual_places().into_iter().filter(|path| path.is_file()))
            .collect(),
    };
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(dunce::canonicalize(path).unwrap_or(path.clone())));
    if !found.is_empty() {
        return Ok(found);
    }
    let problem = match given {
        Some(path) => format!("There is no Chromium or Chrome to run at {}", path.display()),
        None => "Footlight needs Chromium or Chrome, and found neither".to_owned(),
    };
    Err(Error::Launch(format!(
        "{problem}. {ADVICE}, download one with `footlight install-browser`, or give its path with --browser."
    )))
}

/// If it is a snap, a folder that both it and we can see. It has a `/tmp` of its own.
pub(super) fn snap_folder(executable: &Path) -> Option<PathBuf> {
    const MAX_SCRIPT_BYTES: u64 = 1 << 16;
    let name = if dunce::canonicalize(executable).ok()?.ends_with("bin/snap") {
        executable.file_name()?.to_str()?.to_owned()
    } else {
        // Ubuntu's `chromium-browser` is a script that starts the snap.
        executable.metadata().ok().filter(|file| file.len() < MAX_SCRIPT_BYTES)?;
        let script = std::fs::read_to_string(executable).ok()?;
        script.split_once("exec /snap/bin/")?.1.split_whitespace().next()?.to_owned()
    };
    Some(std::env::home_dir()?.join("snap").join(name).join("common"))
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
