//! What a snippet may do: run script in the page, touch files, and open URLs.

use crate::Result;
use footlight_driver::Element;
use footlight_protocol::error::Permission;
use footlight_protocol::{ErrorCode, Failure};
use futures_util::future::BoxFuture;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use url::Url;

/// Is asked before an outside agent's snippet uses an address or an element.
pub trait Fence: Send + Sync {
    fn visit<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Result>;
    /// `call` is the call as code. With `submits`, it is Enter that is pressed in the element.
    fn activate<'a>(&'a self, element: &'a Element, call: &'a str, submits: bool) -> BoxFuture<'a, Result>;
}

pub struct Policy {
    /// The folder where Footlight was started, with links resolved.
    project: PathBuf,
    allow_evaluate: AtomicBool,
    allows_any_path: bool,
}

impl Policy {
    pub fn new(project: &Path, allow_evaluate: bool) -> Self {
        Self {
            project: dunce::canonicalize(project).unwrap_or_else(|_| project.to_owned()),
            allow_evaluate: allow_evaluate.into(),
            allows_any_path: false,
        }
    }

    pub(crate) fn unrestricted(project: &Path) -> Self {
        Self { allows_any_path: true, ..Self::new(project, true) }
    }

    pub fn project(&self) -> &Path {
        &self.project
    }

    pub fn allows_evaluate(&self) -> bool {
        self.allow_evaluate.load(Ordering::Relaxed)
    }

    pub(crate) fn set_allow_evaluate(&self, allow: bool) {
        self.allow_evaluate.store(allow, Ordering::Relaxed);
    }

    pub fn check_evaluate(&self) -> Result {
        if self.allows_evaluate() {
            return Ok(());
        }
        let message = "Running script in the page is not allowed. \
            Turn on \"Allow evaluate\" in the console, or start Footlight with --allow-evaluate.";
        Err(Failure::new(ErrorCode::NotAllowed, message).with(|details| details.allow = Some(Permission::Evaluate)))
    }

    /// The real place of a path, which need not exist yet, if that is inside the project folder.
    pub fn check_path(&self, path: &Path) -> Result<PathBuf> {
        self.locate(path).filter(|real| self.allows_any_path || real.starts_with(&self.project)).ok_or_else(|| {
            let (path, project) = (path.display(), self.project.display());
            let advice = "Move the file there, or start Footlight in a folder that holds it.";
            Failure::new(
                ErrorCode::NotAllowed,
                format!("{path} is outside {project}, where Footlight was started. {advice}"),
            )
        })
    }

    /// Follows links one part at a time, as the system will. A link to nowhere has no place.
    fn locate(&self, path: &Path) -> Option<PathBuf> {
        let mut real = self.project.clone();
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(real.pop()),
                Component::Prefix(_) => real = part.as_os_str().into(),
                Component::RootDir | Component::Normal(_) => {
                    real.push(part);
                    if real.symlink_metadata().is_ok() {
                        real = dunce::canonicalize(real).ok()?;
                    }
                }
            }
        }
        Some(real)
    }

    /// As `check_path`, and for a folder, everything in it too.
    pub fn check_upload(&self, path: &Path) -> Result<PathBuf> {
        let real = self.check_path(path)?;
        real.metadata().map_err(|error| footlight_driver::Error::file(path, &error))?;
        for entry in real.read_dir().into_iter().flatten().flatten() {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_folder { self.check_upload(&entry.path()) } else { self.check_path(&entry.path()) }?;
        }
        Ok(real)
    }

    /// Takes a URL that has been resolved against the base URL.
    pub fn check_url(&self, address: &str) -> Result {
        let refuse = |why: String| Err(Failure::new(ErrorCode::NotAllowed, why));
        let url = match Url::parse(address) {
            Ok(url) => url,
            Err(url::ParseError::RelativeUrlWithoutBase) => return Ok(()),
            // Chromium may read more into it than we can, and what we cannot read we cannot check.
            Err(error) => {
                let message = format!("Cannot navigate to invalid URL {address:?}: {error}");
                return Err(Failure::new(ErrorCode::NavigationFailed, message));
            }
        };
        match url.scheme() {
            "javascript" => self.check_evaluate(),
            "file" => match url.to_file_path() {
                Ok(path) => self.check_path(&path).map(drop),
                Err(()) => refuse(format!("{url} is not a file on this machine.")),
            },
            "view-source" => self.check_url(&url[url::Position::BeforePath..]),
            scheme @ ("chrome" | "devtools" | "chrome-untrusted") => {
                refuse(format!("{scheme}: pages control the browser itself, and cannot be opened from Footlight."))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Policy;

    #[test]
    #[cfg(unix)]
    fn no_path_leads_out_of_the_project() {
        let root = tempfile::tempdir().unwrap();
        let project = root.path().join("project");
        std::fs::create_dir_all(project.join("tests")).unwrap();
        std::os::unix::fs::symlink(root.path(), project.join("up")).unwrap();
        let policy = Policy::new(&project, false);
        for (path, is_allowed) in [
            ("tests/new.md", true),
            ("tests/../new.md", true),
            ("up/project/new.md", true),
            ("../new.md", false),
            ("../project-2/new.md", false),
            ("up/new.md", false),
            ("missing/../up/new.md", false),
        ] {
            assert_eq!(policy.check_path(path.as_ref()).is_ok(), is_allowed, "{path}");
        }
    }
}
