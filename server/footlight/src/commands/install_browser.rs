//! `footlight install-browser`: downloads a browser for a machine that has none.

use super::terminal::{harmless, say};
use crate::error::Result;
use footlight_driver::InstalledBrowser;
use footlight_protocol::Failure;
use std::process::ExitCode;

pub async fn install_browser(mirror: Option<&str>) -> Result<ExitCode> {
    eprintln!("Downloading Chrome for Testing…");
    let InstalledBrowser { version, program } =
        footlight_driver::install_browser(mirror).await.map_err(Failure::from)?;
    say(&format!("Installed Chrome for Testing {} at {}", harmless(&version), program.display()));
    Ok(ExitCode::SUCCESS)
}
