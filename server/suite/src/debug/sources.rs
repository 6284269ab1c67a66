//! The user's source files: which may be read, their breakpoints, and the changes that Footlight makes to them.

use crate::files::shown;
use crate::invalid;
use crate::playwright::messages::{Breakpoint, StackFrame};
use crate::source::{line_at, line_start, statement_lines};
use footlight_protocol::debug::SourceLine;
use footlight_session::{Result, read_text, write_atomically};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Sources {
    project: PathBuf,
    /// Those that have been on a test's stack. No other file is shown.
    known: HashSet<PathBuf>,
    breakpoints: BTreeSet<(PathBuf, usize)>,
    /// One for each edit. A process that is running still counts lines as they were when it loaded the file.
    shifts: Vec<Shift>,
}

/// The lines from `from` on have become those from `to` on.
struct Shift {
    file: PathBuf,
    from: usize,
    to: usize,
}

/// A line as it was counted at a revision of the sources.
#[derive(PartialEq, Eq, Hash)]
pub struct RevisedLine {
    pub file: PathBuf,
    line: usize,
    pub revision: usize,
}

impl RevisedLine {
    pub fn of(frame: &StackFrame, revision: usize) -> Self {
        Self { file: frame.file.clone(), line: frame.line, revision }
    }
}

#[derive(Clone)]
pub struct Edit {
    pub file: PathBuf,
    /// The file as it was read.
    pub text: String,
    pub range: Range<usize>,
    pub replacement: String,
}

fn moved(line: usize, from: usize, to: usize) -> usize {
    if line >= from { line + to - from } else { line.min(to) }
}

/// As it is on the disk, byte order mark and line ends included, so that an edit changes nothing else.
pub fn read_for_edit(file: &Path) -> Result<String> {
    std::fs::read_to_string(file).map_err(|error| invalid(format!("it cannot be read: {error}")))
}

impl Edit {
    pub fn line(&self) -> usize {
        line_at(&self.text, self.range.start)
    }

    /// The whole lines that it touches, before it and after it.
    pub fn lines(&self) -> (String, String) {
        let Self { text, range, replacement, .. } = self;
        let head = &text[line_start(text, self.line())..range.start];
        let tail = text[range.end..].lines().next().unwrap_or_default();
        (format!("{head}{}{tail}", &text[range.clone()]), format!("{head}{replacement}{tail}"))
    }
}

impl Sources {
    pub fn new(project: &Path) -> Self {
        Self { project: project.to_owned(), known: HashSet::new(), breakpoints: BTreeSet::new(), shifts: Vec::new() }
    }

    pub fn revision(&self) -> usize {
        self.shifts.len()
    }

    pub fn place(&self, file: &Path, line: usize) -> SourceLine {
        SourceLine { path: shown(file, &self.project), line, function: None }
    }

    /// Where a frame is now, of a process that began at `revision`.
    pub fn current(&mut self, frame: &StackFrame, revision: usize) -> StackFrame {
        self.known.insert(frame.file.clone());
        StackFrame { line: self.line_now(&RevisedLine::of(frame, revision)), ..frame.clone() }
    }

    pub fn line_now(&self, RevisedLine { file, line, revision }: &RevisedLine) -> usize {
        let shifts = self.shifts[*revision..].iter().filter(|shift| shift.file == *file);
        shifts.fold(*line, |line, shift| moved(line, shift.from, shift.to))
    }

    pub fn shown_stack(&self, stack: &[StackFrame]) -> Vec<SourceLine> {
        stack.iter().map(|it| SourceLine { function: it.function.clone(), ..self.place(&it.file, it.line) }).collect()
    }

    /// For a file that the user has named on the command line.
    pub fn admit(&mut self, file: PathBuf) {
        self.known.insert(file);
    }

    fn file(&self, path: &str) -> Result<PathBuf> {
        let file = self.project.join(path);
        self.known.get(&file).cloned().ok_or_else(|| invalid(format!("{path} has not been on the stack of a test.")))
    }

    pub fn read(&self, path: &str) -> Result<String> {
        read_text(&self.file(path)?)
    }

    pub fn set_breakpoint(&mut self, path: &str, line: usize, on: bool) -> Result {
        let place = (self.file(path)?, line);
        if !on {
            self.breakpoints.remove(&place);
        } else if (1..=self.read(path)?.lines().count()).contains(&line) {
            self.breakpoints.insert(place);
        } else {
            return Err(invalid(format!("{path} has no line {line}.")));
        }
        Ok(())
    }

    pub fn shown_breakpoints(&self) -> Vec<SourceLine> {
        self.breakpoints.iter().map(|(file, line)| self.place(file, *line)).collect()
    }

    pub fn has_breakpoint(&self, file: &Path, line: usize) -> bool {
        self.breakpoints.contains(&(file.to_owned(), line))
    }

    /// As a process that began at `revision` counts lines. Each covers its statement, since a call is placed at its method.
    pub fn breakpoints(&self, revision: usize) -> Vec<Breakpoint> {
        let breakpoint = |(file, line): &(PathBuf, usize)| {
            let shifts = self.shifts[revision..].iter().rev().filter(|shift| shift.file == *file);
            let as_loaded = |line| shifts.clone().fold(line, |line, shift| moved(line, shift.to, shift.from));
            let lines = statement_lines(&read_text(file).unwrap_or_default(), *line);
            Breakpoint { file: file.clone(), first_line: as_loaded(*lines.start()), last_line: as_loaded(*lines.end()) }
        };
        self.breakpoints.iter().map(breakpoint).collect()
    }

    pub fn apply(&mut self, edit: &Edit) -> Result {
        let Edit { file, text, range, replacement } = edit;
        if read_for_edit(file).ok().as_ref() != Some(text) {
            return Err(invalid(format!(
                "{} has changed meanwhile, so it was left as it is.",
                shown(file, &self.project)
            )));
        }
        let changed = format!("{}{replacement}{}", &text[..range.start], &text[range.end..]);
        write_atomically(&dunce::canonicalize(file).unwrap_or(file.clone()), changed.as_bytes())?;
        let (from, to) = (line_at(text, range.end), line_at(&changed, range.start + replacement.len()));
        let shifted = |(path, line): (PathBuf, usize)| match path == *file {
            true => (path, moved(line, from, to)),
            false => (path, line),
        };
        self.breakpoints = std::mem::take(&mut self.breakpoints).into_iter().map(shifted).collect();
        self.shifts.push(Shift { file: file.clone(), from, to });
        Ok(())
    }
}
