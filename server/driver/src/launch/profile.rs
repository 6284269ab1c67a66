//! Keeps us out of a profile that a normal browser uses.
//!
//! Our Chromium asks no keyring for its key, and it deletes the cookies that it cannot decrypt.

use crate::{Error, Result};
use rusqlite::{Connection, OpenFlags};
use std::path::Path;

/// Where browsers keep their own profiles, on Linux, macOS and Windows.
const USUAL_FOLDERS: &[&str] = &[
    ".config/chromium",
    ".config/google-chrome",
    ".config/microsoft-edge",
    "BraveSoftware/Brave-Browser",
    "Application Support/Chromium",
    "Application Support/Google/Chrome",
    "Application Support/Microsoft Edge",
    "Chrome/User Data",
    "Chromium/User Data",
    "Edge/User Data",
];

pub fn check(folder: &Path) -> Result {
    let Ok(folder) = dunce::canonicalize(folder) else { return Ok(()) };
    let is_usual = folder.ancestors().any(|folder| USUAL_FOLDERS.iter().any(|usual| folder.ends_with(usual)));
    let profiles = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut jars = profiles.flat_map(|profile| [profile.join("Cookies"), profile.join("Network/Cookies")]);
    if !is_usual && !jars.any(|jar| jar.is_file() && has_locked_cookies(&jar)) {
        return Ok(());
    }
    Err(Error::Launch(format!(
        "{} is the profile of a normal browser. Footlight cannot decrypt its cookies, and they would be deleted. \
         Give --profile a folder of its own, or start that browser yourself and attach with --cdp.",
        folder.display()
    )))
}

/// Ours start with `v10`. A later number means a key from the system's keyring.
fn has_locked_cookies(jar: &Path) -> bool {
    const QUERY: &str =
        "SELECT 1 FROM cookies WHERE CAST(substr(encrypted_value, 1, 3) AS TEXT) IN ('v11', 'v12', 'v20')";
    let Ok(url) = url::Url::from_file_path(jar) else { return false };
    // As immutable it is read without a lock, which a running browser would hold.
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let database = Connection::open_with_flags(format!("{url}?immutable=1"), flags);
    database.and_then(|database| database.prepare(QUERY)?.exists([])).unwrap_or(false)
}
