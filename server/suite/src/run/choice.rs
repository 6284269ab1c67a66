//! Which files the arguments of `footlight run` ask for.

use super::{Pattern, RunError};
use crate::files::{MarkdownKind, files_under, is_markdown, is_script, markdown_kind, shown};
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

#[derive(Default)]
pub struct MarkdownFiles {
    pub tests: BTreeSet<PathBuf>,
    /// They lie among tests, but nothing says that they are meant to be run.
    pub unmarked: BTreeSet<PathBuf>,
}

fn with_slashes(path: &Path) -> String {
    shown(path, Path::new(""))
}

/// Takes `:LINE` or `:LINE:COLUMN` off the end. The column is dropped.
pub fn split_line(text: &str) -> Option<(&str, usize)> {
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
        let files = match dunce::canonicalize(name) {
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

    /// Playwright takes every argument for a regular expression.
    fn for_playwright(&self) -> String {
        let filter = match &self.files {
            Files::At(path) => {
                let escape = |it: char| if "\\^$.*+?()[]{}|".contains(it) { format!("\\{it}") } else { it.into() };
                let path: String = with_slashes(path).trim_start_matches("//?/").chars().map(escape).collect();
                format!("/^{path}($|/)/")
            }
            Files::Matching(pattern) => pattern.to_string(),
        };
        self.line.map_or(filter.clone(), |line| format!("{filter}:{line}"))
    }
}

impl Choice {
    pub fn parse(arguments: &[PathBuf]) -> Result<Self, RunError> {
        arguments.iter().map(|given| Argument::parse(given)).collect::<Result<_, _>>().map(Self)
    }

    pub fn has_patterns(&self) -> bool {
        self.0.iter().any(|argument| matches!(argument.files, Files::Matching(_)))
    }

    fn covers(&self, file: &Path) -> bool {
        self.0.is_empty() || self.0.iter().any(|argument| argument.covers(file))
    }

    pub fn names(&self, file: &Path) -> bool {
        self.0.iter().any(|argument| matches!(&argument.files, Files::At(path) if path == file))
    }

    pub fn for_playwright(&self) -> Vec<String> {
        self.0.iter().map(Argument::for_playwright).collect()
    }

    /// For a project with no config: whether Playwright would find a spec among the chosen files.
    pub fn has_specs(&self, project: &Path) -> bool {
        let is_spec = |path: &Path| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            is_script(path) && (stem.ends_with(".spec") || stem.ends_with(".test"))
        };
        let project = dunce::canonicalize(project).unwrap_or(project.to_owned());
        let names_script = self.0.iter().any(|it| matches!(&it.files, Files::At(path) if is_script(path)));
        names_script || files_under(&project, true).any(|file| is_spec(&file) && self.covers(&file))
    }

    /// Those that are named, and those in a project's test folder. `takes_others` is for a project that also gets
    /// the tests of a named folder that lies elsewhere.
    pub fn markdown_files(&self, test_dir: &Path, start: &Path, takes_others: bool) -> MarkdownFiles {
        let folder = dunce::canonicalize(test_dir).unwrap_or_else(|_| test_dir.to_owned());
        let start = dunce::canonicalize(start).unwrap_or_default();
        let mut found = MarkdownFiles::default();
        let mut roots = Vec::new();
        for argument in &self.0 {
            match &argument.files {
                Files::At(path) if path.is_dir() => roots.push(path.as_path()),
                Files::At(path) => found.tests.extend(Some(path.clone()).filter(|path| is_markdown(path))),
                Files::Matching(_) => {}
            }
        }
        if self.0.is_empty() || self.has_patterns() {
            roots.push(&folder);
        }
        for root in roots {
            let is_its_own = |path: &PathBuf| path.starts_with(&folder) || (takes_others && !folder.starts_with(root));
            for path in files_under(root, false).filter(|path| is_its_own(path) && self.covers(path)) {
                match markdown_kind(&path, root, root != start) {
                    MarkdownKind::Test => drop(found.tests.insert(path)),
                    MarkdownKind::Unmarked => drop(found.unmarked.insert(path)),
                    MarkdownKind::Other => {}
                }
            }
        }
        found
    }

    /// A mistyped name must not pass unseen because other arguments found tests.
    pub fn check_each_matches(&self, files: &[&PathBuf]) -> Result<(), RunError> {
        let misses =
            |it: &&Argument| matches!(it.files, Files::Matching(_)) && !files.iter().any(|file| it.covers(file));
        self.0.iter().find(misses).map_or(Ok(()), |missed| Err(RunError::NoMatch(missed.given.clone())))
    }
}
