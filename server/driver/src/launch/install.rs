//! Downloads Chrome for Testing into the user's cache folder.

use crate::{Error, Result};
use chromiumoxide_fetcher::{BrowserFetcher, BrowserFetcherOptions, BrowserHost, BrowserKind};
use std::fs;
use std::path::PathBuf;

/// Inside the folder that the archive holds.
const PROGRAM: &str = if cfg!(target_os = "macos") {
    "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"
} else if cfg!(windows) {
    "chrome.exe"
} else {
    "chrome"
};

pub struct InstalledBrowser {
    pub version: String,
    pub program: PathBuf,
}

fn cache_folder() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.cache_dir().join("footlight"))
}

pub(super) fn installed_program() -> Option<PathBuf> {
    Some(cache_folder()?.join("chrome").join(PROGRAM)).filter(|program| program.is_file())
}

/// Installs the stable version in place of any earlier one, which stays if this fails. `mirror` stands for Google's hosts.
pub async fn install_browser(mirror: Option<&str>) -> Result<InstalledBrowser> {
    let failed = |cause: &(dyn std::error::Error + 'static)| {
        let causes = std::iter::successors(Some(cause), |cause| cause.source()).map(ToString::to_string);
        Error::Launch(format!("The browser was not installed: {}", causes.collect::<Vec<_>>().join(": ")))
    };
    let cache =
        cache_folder().ok_or_else(|| Error::Launch("There is no home folder to install a browser in.".to_owned()))?;
    let in_cache = |error| Error::file(&cache, &error);
    fs::create_dir_all(&cache).map_err(in_cache)?;
    let scratch = tempfile::Builder::new().prefix("download-").tempdir_in(&cache).map_err(in_cache)?;

    let mut options = BrowserFetcherOptions::builder().with_kind(BrowserKind::Chrome).with_path(scratch.path());
    if let Some(mirror) = mirror {
        options = options.with_host(BrowserHost::single(mirror.trim_end_matches('/')));
    }
    crate::context::install_tls_provider();
    let fetcher = BrowserFetcher::new(options.build().map_err(|error| failed(&error))?);
    let fetched = fetcher.fetch().await.map_err(|error| failed(&error))?;
    let unpacked = fetched.executable_path.ancestors().find(|folder| folder.parent() == Some(&fetched.folder_path));
    let Some(unpacked) = unpacked.filter(|folder| folder.join(PROGRAM).is_file()) else {
        return Err(Error::Launch("The browser was not installed: its archive has no program in it.".to_owned()));
    };

    let folder = cache.join("chrome");
    if folder.exists() {
        fs::rename(&folder, scratch.path().join("earlier")).map_err(in_cache)?;
    }
    fs::rename(unpacked, &folder).map_err(in_cache)?;
    Ok(InstalledBrowser { version: fetched.build_info.id, program: folder.join(PROGRAM) })
}
