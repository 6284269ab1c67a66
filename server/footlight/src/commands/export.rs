//! `footlight export`: a Markdown test as a plain Playwright test.

use super::terminal::{harmless, say};
use crate::cli::{ExportArgs, SessionArgs};
use crate::error::Result;
use crate::options::absolute_url;
use footlight_protocol::ErrorCode;
use footlight_protocol::test::ExportFormat;
use footlight_script::Plugins;
use std::process::ExitCode;

pub async fn export(args: ExportArgs, session: &SessionArgs) -> Result<ExitCode> {
    let format = ExportFormat::named(&args.to);
    let paths = if matches!(format, ExportFormat::OfPlugin(_)) { session.plugins.clone() } else { Vec::new() };
    let plugins = Plugins::load(&super::hosting::session_without_browser(paths)?).await;
    let base_url = args.base_url.as_deref().map(|url| absolute_url("--base-url", url)).transpose()?;
    let options = base_url.into_iter().map(|url| ("baseURL".to_owned(), url.into())).collect();
    match footlight_suite::export_file(&args.file, &format, options, args.flutter, &plugins).await {
        Ok(text) => say(text.trim_end()),
        Err(failure) if failure.code == ErrorCode::NotSupported || failure.details.plugin.is_some() => {
            eprintln!("footlight: {}: {}", args.file.display(), harmless(&failure.message));
            return Ok(ExitCode::FAILURE);
        }
        Err(failure) => return Err(failure.into()),
    }
    Ok(ExitCode::SUCCESS)
}
