//! `footlight export`: a Markdown test as a plain Playwright test.

use super::terminal::{harmless, say};
use crate::cli::ExportArgs;
use crate::error::{Result, SetupError};
use crate::settings::absolute_url;
use footlight_protocol::ErrorCode;
use std::process::ExitCode;

pub async fn export(args: ExportArgs) -> Result<ExitCode> {
    let format = serde_json::from_value(args.to.into()).map_err(|error| SetupError::setting("--to", error))?;
    let base_url = args.base_url.as_deref().map(|url| absolute_url("--base-url", url)).transpose()?;
    let options = base_url.into_iter().map(|url| ("baseURL".to_owned(), url.into())).collect();
    match footlight_suite::export_file(&args.file, format, options).await {
        Ok(text) => say(text.trim_end()),
        Err(failure) if failure.code == ErrorCode::NotSupported => {
            eprintln!("footlight: {}: {}", args.file.display(), harmless(&failure.message));
            return Ok(ExitCode::FAILURE);
        }
        Err(failure) => return Err(failure.into()),
    }
    Ok(ExitCode::SUCCESS)
}
