//! One session's files. A write replaces a file whole or not at all, and happens off the server's thread.

use super::{FORMAT, Stored, failed};
use crate::Redacted;
use crate::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct SessionFolder(Arc<Claim>);

struct Claim {
    path: PathBuf,
    /// The system lets go of its lock when we end, however we end.
    lock: File,
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}.tmp", footlight_driver::lasting_id()));
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&draft)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(&draft, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        failed(path, error)
    })
}

pub(super) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(footlight_driver::Error::Cancelled.into()))
}

impl SessionFolder {
    pub(super) fn claim(path: PathBuf) -> Result<Option<Self>> {
        let mut builder = fs::DirBuilder::new();
        // Checkpoints hold cookies.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let lock = builder.recursive(true).create(&path).and_then(|()| File::create(path.join("lock")));
        let lock = lock.map_err(|error| failed(&path, error))?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            // A file system with no locks is still better than no storage.
            _ => Ok(Some(Self(Arc::new(Claim { path, lock })))),
        }
    }

    /// Lets another claim it, though clones of this one may live a little longer.
    pub fn release(&self) {
        let _ = self.0.lock.unlock();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path.join(name)
    }

    /// A damaged file is moved aside, so that nothing writes over it, and is an error that says where it went.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.path(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|error| failed(&path, error))?,
        };
        let cause = match serde_json::from_slice::<Stored<T>>(&bytes) {
            Ok(Stored { format: FORMAT, data }) => return Ok(Some(data)),
            Ok(Stored { format, .. }) => format!("it has format {format}"),
            Err(error) => error.to_string(),
        };
        let aside = self.path(&format!("{name}.{}.damaged", footlight_driver::lasting_id()));
        fs::rename(&path, &aside).map_err(|error| failed(&path, error))?;
        Err(failed(&path, format!("cannot be read ({cause}), and was moved to {}", aside.display())))
    }

    /// It is on the disk when this returns.
    pub async fn write(&self, name: &str, data: &Redacted<impl Serialize>) -> Result {
        let path = self.path(name);
        let text = Stored::json(data).map_err(|error| failed(&path, error))?;
        off_thread(move || write_atomically(&path, text.as_bytes())).await
    }

    /// The names of the files in one of its folders.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| !name.starts_with('.')).collect()
    }

    pub fn remove(&self, name: &str) {
        let path = self.path(name);
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }

    /// Keeps the newest files of a folder whose files are named by ids.
    pub fn keep_newest(&self, folder: &str, count: usize) {
        let mut names = self.list(folder);
        names
            .sort_by_cached_key(|name| std::cmp::Reverse(name.split('.').next().and_then(|id| id.parse::<u64>().ok())));
        names.iter().skip(count).for_each(|name| self.remove(&format!("{folder}/{name}")));
    }

    /// Whether it has a draft test, even a damaged one, or a checkpoint.
    pub fn holds_work(&self) -> bool {
        self.list("").iter().any(|name| name.starts_with("test.json")) || !self.list("checkpoints").is_empty()
    }

    pub fn discard(&self) {
        let _ = fs::remove_dir_all(&self.0.path);
    }
}
