//! The traces in a results folder, each with its test.

use crate::{Error, Result, Trace};
use std::path::{Path, PathBuf};

const MAX_DEPTH: usize = 8;

/// One run of a test.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub path: PathBuf,
    pub title: String,
    pub has_failed: bool,
    pub is_cut_off: bool,
    pub retry: u32,
    /// The same for the attempts of one test in one project.
    test: PathBuf,
    /// Why its zip cannot be read.
    pub problem: Option<String>,
}

impl Attempt {
    fn read(path: &Path) -> Result<Self> {
        Ok(Self::of(path, Trace::summary(path)?))
    }

    fn of(path: &Path, trace: Trace) -> Self {
        // Playwright gives a retry the folder of the first attempt, with a suffix.
        let folder = path.parent().and_then(Path::to_str).unwrap_or_default();
        let numbered = folder.rsplit_once("-retry").and_then(|(first, number)| Some((first, number.parse().ok()?)));
        let (first, retry) = numbered.unwrap_or((folder, 0));
        let name = path.file_name().unwrap_or_default();
        let fallback = if name == "trace.zip" { Path::new(folder).file_name().unwrap_or(name) } else { name };
        Self {
            title: if trace.title.is_empty() { fallback.to_string_lossy().into_owned() } else { trace.title },
            has_failed: !trace.failures.is_empty(),
            is_cut_off: trace.is_cut_off,
            test: Path::new(first).join(name),
            path: path.to_owned(),
            retry,
            problem: None,
        }
    }

    /// Another attempt at the same test, which has passed.
    pub fn passing_twin<'a>(&self, all: &'a [Self]) -> Option<&'a Self> {
        let is_twin = |other: &&Self| other.test == self.test && !other.has_failed && other.problem.is_none();
        all.iter().find(is_twin).filter(|_| self.has_failed)
    }
}

fn has_trace_file(folder: &Path) -> bool {
    let mut files = folder.read_dir().into_iter().flatten().flatten();
    files.any(|file| file.path().extension().is_some_and(|end| end == "trace"))
}

/// Those in a folder with the failures first, or the one in a zip. Other zips in a folder are passed over.
pub fn attempts_in(path: &Path) -> Result<Vec<Attempt>> {
    if !path.is_dir() {
        return Ok(vec![Attempt::read(path)?]);
    }
    if has_trace_file(path) {
        match Attempt::read(path) {
            // Other tools name their files so too.
            Err(Error::NoTrace | Error::Artifact) => {}
            unzipped => return Ok(vec![unzipped?]),
        }
    }
    let files = walkdir::WalkDir::new(path).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    let files = files.filter_entry(|entry| entry.file_name() != "node_modules").flatten();
    let mut attempts = Vec::new();
    for zip in files.filter(|it| it.file_type().is_file() && it.path().extension().is_some_and(|end| end == "zip")) {
        match Attempt::read(zip.path()) {
            Ok(attempt) => attempts.push(attempt),
            Err(Error::NoTrace | Error::NotZip | Error::Artifact) if zip.file_name() != "trace.zip" => {}
            Err(error) => {
                attempts
                    .push(Attempt { problem: Some(error.to_string()), ..Attempt::of(zip.path(), Trace::default()) });
            }
        }
    }
    attempts.sort_by_key(|attempt| (!attempt.has_failed, attempt.problem.is_some()));
    if attempts.is_empty() { Err(Error::NoTrace) } else { Ok(attempts) }
}
