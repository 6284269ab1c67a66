//! Puts the hook in a private temporary folder, and in the environment of a command.

use super::messages::TestRef;
use crate::Flags;
use footlight_driver::bundle;
use serde::Serialize;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use tempfile::TempDir;
use tokio::process::Command;
use ts_rs::TS;

const PYTEST_PLUGIN: &str = "footlight_pytest";

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HookSettings {
    pub holds: bool,
    pub owns_terminal: bool,
    pub keeps_screenshots: bool,
    pub lists_specs: bool,
    pub only_prepares: bool,
    pub only: Option<TestRef>,
}

pub struct Hook {
    folder: TempDir,
    /// Under `node_modules`, so that Playwright does not compile it.
    files: PathBuf,
}

impl Hook {
    /// `token` is what a process must say to the listener on `port`.
    pub fn write(settings: &HookSettings, flags: &Flags, port: u16, token: &str) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("footlight-hook-").tempdir()?;
        // Node knows a module by its real path.
        let real = dunce::canonicalize(folder.path())?;
        let files = real.join("node_modules");

        let mut all = json!(settings);
        all["port"] = port.into();
        all["token"] = token.into();
        all["executablePath"] = json!(flags.executable);
        all["headless"] = json!(flags.headless);
        all["cdp"] = json!(flags.cdp);
        all["credentials"] = json!(flags.credentials.as_ref().map(|app| {
            json!({ "username": app.credentials.username, "password": app.credentials.password, "origins": app.origins })
        }));
        fs::create_dir_all(files.join("python"))?;
        fs::write(files.join("settings.json"), all.to_string())?;
        fs::write(files.join("hook.cjs"), bundle!("hook.cjs"))?;
        fs::write(files.join(format!("python/{PYTEST_PLUGIN}.py")), include_str!("../../hook/footlight_pytest.py"))?;
        Ok(Self { folder, files })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What the user has in these variables stays.
    pub fn add_to(&self, command: &mut Command, with_pytest: bool) {
        let mut append = |name: &str, separator: &str, own: &std::ffi::OsStr| {
            let mut value = env::var_os(name).unwrap_or_default();
            if !value.is_empty() {
                value.push(separator);
            }
            value.push(own);
            command.env(name, value);
        };
        append("NODE_OPTIONS", " ", format!("--require {}", json!(self.files.join("hook.cjs"))).as_ref());
        if with_pytest {
            append("PYTHONPATH", if cfg!(windows) { ";" } else { ":" }, self.files.join("python").as_ref());
            append("PYTEST_PLUGINS", ",", PYTEST_PLUGIN.as_ref());
        }
    }
}
