//! Which files and lines the arguments of `footlight run` ask for.

use super::discovery::{candidates_under, is_script, sort_as_dictionary};
use super::{Pattern, RunError};
use crate::files::{MarkdownKind, files_under, is_markdown, markdown_kind, shown};
use footlight_script::{ListedTest, Project};
use std::cell::{LazyCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// With no arguments, it asks for everything.
pub struct Choice(Vec<Argument>);

struct Argument {
    given: PathBuf,
    files: Files,
    line: Option<usize>,
}

enum Files {
    At(PathBuf),
    Matching(Pattern),
}

fn with_slashes(path: &Path) -> String {
    shown(path, Path::new(""))
}

/// Takes `:LINE` or `:LINE:COLUMN` off the end. The column is dropped.
fn split_line(text: &str) -> Option<(&str, usize)> {
    fn last_number(text: &str) -> Option<(&str, usize)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?))
    }

    last_number(text).map(|(rest, number)| last_number(rest).unwrap_or((rest, number)))
}

impl Argument {
    fn parse(given: &Path) -> Result<Self, RunError> {
        let text = given.to_string_lossy();
        let (name, line) = match split_line(&text).filter(|_| !given.exists()) {
            Some((name, line)) => (Path::new(name), Some(line)),
            None => (given, None),
        };
        let files = match name.canonicalize() {
            Ok(path) if path.is_dir() || is_script(&path) || is_markdown(&path) => Files::At(path),
            Ok(_) => return Err(RunError::NotATest(given.to_owned())),
            // An unset variable in a script would otherwise match every file.
            Err(_) if name.as_os_str().is_empty() => return Err(RunError::NoSuchPath(given.to_owned())),
            Err(_) => Files::Matching(
                Pattern::typed(&name.to_string_lossy())
                    .map_err(|bad| RunError::NeitherPathNorPattern(given.to_owned(), bad.cause))?,
            ),
        };
        Ok(Self { given: given.to_owned(), files, line })
    }

    fn covers(&self, file: &Path) -> bool {
        match &self.files {
            Files::At(path) => file.starts_with(path),
            Files::Matching(pattern) => pattern.is_match(&with_slashes(file)),
        }
    }
}

impl Choice {
    pub fn parse(arguments: &[PathBuf]) -> Result<Self, RunError> {
        arguments.iter().map(|given| Argument::parse(given)).collect::<Result<_, _>>().map(Self)
    }

    /// A file that is named on the command line needs no pattern to match it, unless it could go to several projects.
    pub fn files_of(
        &self,
        project: &Project,
        start: &Path,
        is_only_project: bool,
        unmarked: &RefCell<BTreeSet<PathBuf>>,
    ) -> Result<Vec<PathBuf>, RunError> {
        let read = |all: &[String]| all.iter().map(|it| Pattern::configured(it)).collect::<Result<Vec<_>, _>>();
        let (wanted, ignored) = (read(&project.test_match)?, read(&project.test_ignore)?);
        let folder = project.test_dir.canonicalize().unwrap_or_else(|_| project.test_dir.clone());
        let start = start.canonicalize().unwrap_or_default();
        let matches = |all: &[Pattern], path: &Path| all.iter().any(|pattern| pattern.is_match(&with_slashes(path)));
        let tests_at = |root: &Path| -> Vec<PathBuf> {
            let is_its_own = |path: &PathBuf| {
                (path.starts_with(&folder) || (is_only_project && !folder.starts_with(root)))
                    && !matches(&ignored, path)
            };
            if root.is_dir() {
                let specs = candidates_under(root, project)
                    .into_iter()
                    .filter(|path| is_its_own(path) && matches(&wanted, path));
                let markdown = files_under(root).into_iter().filter(is_its_own).filter(|path| {
                    let kind = markdown_kind(path, root, root != start);
                    if kind == MarkdownKind::Unmarked && (self.0.is_empty() || self.0.iter().any(|it| it.covers(path)))
                    {
                        unmarked.borrow_mut().insert(path.clone());
                    }
                    kind == MarkdownKind::Test
                });
                return specs.chain(markdown).collect();
            }
            let is_taken = |path: &PathBuf| {
                path.exists() && (is_only_project || is_markdown(path) || (is_its_own(path) && matches(&wanted, path)))
            };
            Some(root.to_owned()).filter(is_taken).into_iter().collect()
        };
        let mut files = if self.0.is_empty() { tests_at(&folder) } else { Vec::new() };
        let in_folder = LazyCell::new(|| tests_at(&folder));
        for argument in &self.0 {
            match &argument.files {
                Files::At(path) => files.extend(tests_at(path)),
                Files::Matching(_) => files.extend(in_folder.iter().filter(|it| argument.covers(it)).cloned()),
            }
        }
        sort_as_dictionary(&mut files);
        files.dedup();
        Ok(files)
    }

    /// A mistyped name must not pass unseen because other arguments found tests.
    pub fn check_each_matches(&self, files: &[&PathBuf]) -> Result<(), RunError> {
        let misses =
            |it: &&Argument| matches!(it.files, Files::Matching(_)) && !files.iter().any(|file| it.covers(file));
        self.0.iter().find(misses).map_or(Ok(()), |missed| Err(RunError::NoMatch(missed.given.clone())))
    }

    pub fn includes(&self, file: &Path, test: &ListedTest) -> bool {
        let is_at = |line| test.line == line || test.describe_lines.contains(&line);
        self.0.is_empty() || self.0.iter().any(|argument| argument.covers(file) && argument.line.is_none_or(is_at))
    }
}
