//! The temporary folder of one browser. What a killed Footlight leaves behind, the next one removes.

use crate::{Error, Result};
use std::fs::{self, File};
use std::path::Path;
use tempfile::TempDir;

const PREFIX: &str = "footlight-";
const LOCK: &str = "browser.lock";

pub struct Folder {
    directory: TempDir,
    /// The system lets go of its lock when we end, however we end.
    _lock: File,
}

impl Folder {
    pub fn new_in(parent: &Path) -> Result<Self> {
        let make = || {
            fs::create_dir_all(parent)?;
            let directory = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
            // It gets its name only once it is locked, so that nobody takes it for abandoned.
            let unnamed = directory.path().join("locking");
            let lock = File::create(&unnamed)?;
            if lock.try_lock().is_ok() {
                fs::rename(unnamed, directory.path().join(LOCK))?;
            }
            Ok(Self { directory, _lock: lock })
        };
        make().map_err(|error: std::io::Error| Error::file(parent, &error))
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }
}

pub fn remove_abandoned(parent: &Path) {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let lock = entry.path().join(LOCK);
        let is_ours = entry.file_type().is_ok_and(|kind| kind.is_dir()) && lock.is_file();
        if is_ours && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
