//! Chooses the Markdown tests of each project, and reads them.

use super::results::Case;
use super::{Run, RunError, RunEvent};
use crate::files::{load, name_of, shown};
use crate::markdown::Document;
use crate::playwright::messages::ProjectFacts;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub struct MarkdownTest {
    pub case: Case,
    pub path: PathBuf,
    pub document: Document,
    /// An index of the projects.
    pub project: usize,
}

impl Run<'_> {
    /// They run in each project that is for Chromium and does not serve another, or else in one that does.
    pub(super) fn markdown_tests(&self, projects: &[ProjectFacts]) -> Result<Vec<MarkdownTest>, RunError> {
        let root = &self.options.session.project;
        let usable: Vec<_> = projects.iter().enumerate().filter(|(_, it)| it.is_chromium && !it.is_support).collect();
        let (mut files, mut unmarked) = (Vec::new(), BTreeSet::new());
        for (index, project) in &usable {
            let found = self.choice.markdown_files(&project.test_dir, root, usable.len() == 1);
            files.extend(found.tests.into_iter().map(|path| (*index, path)));
            unmarked.extend(found.unmarked);
        }
        let mut others: Vec<_> =
            projects.iter().enumerate().filter(|(_, it)| !it.is_chromium || it.is_support).collect();
        others.sort_by_key(|(_, it)| (!it.is_chromium, Reverse(it.test_dir.components().count())));
        for (index, project) in others {
            let mut left = self.choice.markdown_files(&project.test_dir, root, usable.is_empty()).tests;
            left.retain(|path| files.iter().all(|(_, file)| file != path));
            if let Some(path) = left.first().filter(|_| !project.is_chromium) {
                return Err(RunError::NoChromiumProject(shown(path, root)));
            }
            files.extend(left.into_iter().map(|path| (index, path)));
        }
        unmarked.retain(|path| files.iter().all(|(_, file)| file != path));
        if !unmarked.is_empty() {
            let names: Vec<_> = unmarked.iter().map(|path| shown(path, root)).collect();
            (self.listener)(RunEvent::Notice(format!(
                "Passed over, for lack of Playwright code or a mark of a test: {}. To run such a file, name it on the \
                 command line, or mark it with `format: 1` in its front matter or a name that ends in .test.md.",
                names.join(", ")
            )));
        }
        let specs = projects.iter().flat_map(|project| &project.specs);
        self.choice.check_each_matches(&files.iter().map(|(_, path)| path).chain(specs).collect::<Vec<_>>())?;

        let (mut tests, mut problems) = (Vec::new(), BTreeSet::new());
        for (project, path) in files {
            let file = shown(&path, root);
            match load(&path, root) {
                Err(failure) => drop(problems.insert(failure.message)),
                Ok(document) if document.steps.is_empty() => {
                    problems.insert(format!("{file}: the test has no steps. A step is a list item."));
                }
                Ok(document) => {
                    let titles = vec![name_of(&document, Some(&path))];
                    let case = Case { file, line: 0, titles, project: projects[project].name.clone() };
                    tests.push(MarkdownTest { case, path, document, project });
                }
            }
        }
        if !problems.is_empty() {
            return Err(RunError::Unreadable(problems.into_iter().collect()));
        }
        if let Some(pattern) = &self.options.grep {
            tests.retain(|MarkdownTest { case, .. }| {
                pattern.is_match(&format!("{} {} {}", case.project, case.file, case.title()))
            });
        }
        Ok(tests)
    }
}
