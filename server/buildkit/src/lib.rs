//! What the build scripts share: npm packages, esbuild, and errors that name the remedy.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("`{tool}` is needed to build Footlight and was not found. {remedy}")]
    MissingTool { tool: String, remedy: String },
    #[error("`{tool}` failed:\n{output}")]
    ToolFailed { tool: String, output: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Result<T = ()> = std::result::Result<T, BuildError>;

const GET_NODE: &str = "Install Node.js 20 or later from nodejs.org.";

/// Runs a build script's body, which fills `OUT_DIR`, and tells the crate in `BUNDLES` where its files are.
///
/// With `FOOTLIGHT_BUNDLES`, a debug build leaves that work to `scripts/dev`, so that Cargo need not hear of an edit.
pub fn main(build: impl FnOnce() -> Result) -> ExitCode {
    println!("cargo::rerun-if-env-changed=FOOTLIGHT_BUNDLES");
    let is_debug = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    if is_debug && let Ok(folder) = std::env::var("FOOTLIGHT_BUNDLES") {
        println!("cargo::rustc-env=BUNDLES={folder}");
        return ExitCode::SUCCESS;
    }
    println!("cargo::rustc-env=BUNDLES={}", out_dir().display());
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// The root of the checkout. Read when the script runs, since a build cache may outlive a checkout.
pub fn root() -> PathBuf {
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    package.ancestors().nth(2).map_or_else(PathBuf::new, Path::to_path_buf)
}

pub fn out_dir() -> PathBuf {
    PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default())
}

/// Reruns the build script when one of these paths, given from the root, changes.
pub fn watch(paths: &[&str]) {
    for path in paths.iter().chain(&["package-lock.json"]) {
        println!("cargo::rerun-if-changed=../../{path}");
    }
}

pub fn run(command: &mut Command, remedy: &'static str) -> Result {
    let tool = command.get_program().to_string_lossy().into_owned();
    match command.output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => {
            let output = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            Err(BuildError::ToolFailed { tool, output })
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(BuildError::MissingTool { tool, remedy: remedy.to_owned() })
        }
        Err(error) => Err(error.into()),
    }
}

/// Builds one of the bundles of `scripts/bundle.js` into `folder`.
pub fn bundle(name: &str, folder: &Path) -> Result {
    install_packages()?;
    watch(&["scripts/bundle.js"]);
    run(Command::new("node").arg("scripts/bundle.js").arg(folder).arg(name).current_dir(root()), GET_NODE)
}

/// `cargo install --git` starts from a bare checkout, with no packages.
fn install_packages() -> Result {
    // Build scripts run side by side, and only one may install.
    let lock = File::open(root().join("clippy.toml"))?;
    lock.lock()?;
    if fs::exists(root().join("node_modules/esbuild"))? {
        return Ok(());
    }
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let flags = ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
    run(Command::new(npm).args(flags).current_dir(root()), GET_NODE)
}
