//! `footlight doctor`: tries each thing that Footlight depends on.

use super::hosting::{data_folder, session_without_browser};
use super::terminal::{Colour, harmless, indented, painted, say};
use crate::cli::DoctorArgs;
use crate::error::Result;
use footlight_script::{Console, Plugins};
use footlight_session::{BrowserKeeper, write_atomically};
use footlight_suite::counted;
use std::process::ExitCode;
use std::sync::Arc;

const TRIAL: &str = "await page.setContent('<button onclick=\"this.textContent = `Works`\">Try</button>');
    await page.getByRole('button', { name: 'Try' }).click();
    await expect(page.getByRole('button')).toHaveText('Works');";

pub async fn doctor(args: DoctorArgs) -> Result<ExitCode> {
    let settings = args.server.autopilot.settings(args.session.timeout(), None)?;
    say(&format!("Footlight {}", env!("CARGO_PKG_VERSION")));
    let keeper = Arc::new(BrowserKeeper::new(args.session.launch_options()?));
    let mut is_well = report("Browser", browser(&args, &keeper).await);
    keeper.close().await;
    is_well &= report("Data folder", storage(&args));
    let project = std::env::current_dir()?;
    is_well &= report("Model", footlight_autopilot::try_model(&settings, &project).await.map_err(Into::into));
    if !args.session.plugins.is_empty() {
        is_well &= report("Plugins", plugins(&args).await);
    }
    Ok(ExitCode::from(if is_well { 0 } else { 2 }))
}

fn report(part: &str, result: Result<String>) -> bool {
    match &result {
        Ok(words) => say(&format!("{} {part}: {}", painted(Colour::Green, "✓"), harmless(words))),
        Err(error) => say(&format!("{} {part}\n{}", painted(Colour::Red, "✗"), indented(&error.to_string(), 4))),
    }
    result.is_ok()
}

/// In a context of its own, so that a user's own tabs are left alone.
async fn browser(args: &DoctorArgs, keeper: &Arc<BrowserKeeper>) -> Result<String> {
    let mut options = args.session.session_options(None)?;
    (options.uses_profile, options.plugins) = (false, Vec::new());
    let console = Console::open(keeper.clone(), options).await?;
    let version = console.session().context().await?.browser().version().to_owned();
    let tried = console.execute(TRIAL, args.session.timeout()).await;
    console.session().close().await;
    Ok(tried.map(|_| format!("version {version} ran a snippet"))?)
}

fn storage(args: &DoctorArgs) -> Result<String> {
    let folder = data_folder(&args.server)?;
    let trial = folder.path().join("doctor");
    write_atomically(&trial, b"")?;
    std::fs::remove_file(trial)?;
    Ok(format!("{} can be written", folder.path().display()))
}

async fn plugins(args: &DoctorArgs) -> Result<String> {
    let plugins = Plugins::load(&session_without_browser(args.session.plugins.clone())?).await;
    match plugins.failures().first() {
        Some(failure) => Err(failure.clone().into()),
        None => Ok(format!("{} loaded", counted(args.session.plugins.len(), "plugin"))),
    }
}
