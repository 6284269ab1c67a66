//! The data folder. Each session has a folder in it, which one server at a time may write.

mod folder;
mod log_file;

pub use folder::{SessionFolder, write_atomically};

use crate::{Redacted, Result};
use footlight_protocol::{ErrorCode, Failure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Of every file in the folder.
const FORMAT: u32 = 1;
const UNUSED_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// What pruning takes from a session that has gone unused.
const PERISHABLE: &[&str] = &["log.jsonl", "history.json", "pictures", "goals"];

#[derive(Clone)]
pub struct DataFolder(PathBuf);

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    data: T,
}

impl<T: Serialize> Stored<T> {
    fn json(data: &Redacted<T>) -> serde_json::Result<String> {
        serde_json::to_string(&Stored { format: FORMAT, data })
    }
}

fn failed(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::new(ErrorCode::StorageFailed, format!("{}: {cause}", path.display()))
}

impl DataFolder {
    /// Makes it if need be, and prunes it.
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Self(std::path::absolute(path).map_err(|error| failed(path, error))?);
        std::fs::create_dir_all(folder.0.join("sessions")).map_err(|error| failed(path, error))?;
        let (marker, ignore) = (folder.0.join("format"), folder.0.join(".gitignore"));
        match std::fs::read_to_string(&marker).ok().and_then(|text| text.trim().parse::<u32>().ok()) {
            Some(format) if format > FORMAT => {
                let advice = "Upgrade Footlight, or choose another folder with --data-dir.";
                return Err(failed(path, format!("a newer Footlight wrote this folder (format {format}). {advice}")));
            }
            Some(_) => {}
            None => std::fs::write(&marker, format!("{FORMAT}\n")).map_err(|error| failed(&marker, error))?,
        }
        if !ignore.exists() {
            std::fs::write(&ignore, "*\n").map_err(|error| failed(&ignore, error))?;
        }
        folder.session_ids().iter().for_each(|id| folder.prune(id));
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A folder that was never claimed is not ours to list or prune.
    pub fn session_ids(&self) -> Vec<String> {
        let entries = self.0.join("sessions").read_dir().into_iter().flatten().flatten();
        let ours = entries.filter(|entry| entry.path().join("lock").is_file());
        ours.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// `None` if another server, or another part of this one, has it.
    pub fn claim(&self, id: &str) -> Result<Option<SessionFolder>> {
        SessionFolder::claim(self.0.join("sessions").join(id))
    }

    /// A session's draft test and checkpoints are the user's work, and are never pruned.
    fn prune(&self, id: &str) {
        let path = self.0.join("sessions").join(id);
        let files = || path.read_dir().into_iter().flatten().flatten().filter(|entry| entry.file_name() != "lock");
        let last_use = files().filter_map(|entry| entry.metadata().ok()?.modified().ok()).max();
        if last_use.is_some_and(|time| time.elapsed().unwrap_or_default() < UNUSED_TIME) {
            return;
        }
        let Ok(Some(folder)) = self.claim(id) else { return };
        if folder.holds_work() {
            PERISHABLE.iter().for_each(|name| folder.remove(name));
        } else {
            folder.discard();
        }
    }
}
