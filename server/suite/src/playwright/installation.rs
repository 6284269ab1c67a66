//! Finds a project's Playwright config, and the Playwright that it has installed.

use crate::files::SCRIPT_EXTENSIONS;
use crate::run::RunError;
use std::path::{Path, PathBuf};
use tokio::process::Command;

/// In the path of each spec that stands for a Markdown test, so that a filter can choose those.
pub const MARKDOWN_MARK: &str = "footlight-markdown";

const PROGRAMS: [&str; 2] = ["node_modules/@playwright/test/cli.js", "node_modules/playwright/cli.js"];

/// `given` is a file or a folder from the command line.
pub fn find_config(given: Option<&Path>, project: &Path) -> Result<Option<PathBuf>, RunError> {
    let find_in = |folder: &Path| {
        SCRIPT_EXTENSIONS.iter().map(|it| folder.join(format!("playwright.config.{it}"))).find(|path| path.is_file())
    };
    let Some(given) = given else { return Ok(find_in(project)) };
    let path = project.join(given);
    let found = if path.is_dir() { find_in(&path) } else { Some(path).filter(|path| path.is_file()) };
    found.map(Some).ok_or_else(|| RunError::NoSuchPath(given.to_owned()))
}

/// `playwright test`, as `npx` would start it.
pub fn test_command(config: Option<&Path>, project: &Path) -> Result<Command, RunError> {
    let start = config.and_then(Path::parent).unwrap_or(project);
    let mut programs = start.ancestors().flat_map(|folder| PROGRAMS.map(|program| folder.join(program)));
    let program = programs.find(|path| path.is_file()).ok_or_else(|| RunError::NoPlaywright(install_command(start)))?;
    let tools = project.ancestors().map(|folder| folder.join("node_modules/.bin")).filter(|folder| folder.is_dir());
    let own_path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths(tools.chain(std::env::split_paths(&own_path))).unwrap_or(own_path.clone());

    let mut command = Command::new("node");
    command.arg(program).arg("test").current_dir(project).env("PATH", path);
    if let Some(config) = config {
        command.arg("--config").arg(config);
    }
    Ok(command)
}

fn install_command(folder: &Path) -> &'static str {
    let has = |name: &str| folder.ancestors().any(|folder| folder.join(name).is_file());
    if has("pnpm-lock.yaml") {
        "pnpm add --save-dev @playwright/test"
    } else if has("yarn.lock") {
        "yarn add --dev @playwright/test"
    } else {
        "npm install --save-dev @playwright/test"
    }
}
