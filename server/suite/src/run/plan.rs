//! Reads the config and the test files, and chooses the tests to run.

use super::choice::Choice;
use super::discovery::SCRIPT_EXTENSIONS;
use super::results::{Body, Case};
use super::{Pattern, Run, RunError, RunEvent};
use crate::Workbench;
use crate::files::{is_markdown, load, name_of, shown};
use footlight_script::{Config, Environment, Job, ListedTest, Project, Under};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// For the code at the top level of a file.
pub const LOAD_TIME: Duration = Duration::from_secs(30);

pub struct Plan {
    pub cases: Vec<Case>,
    /// The cases of each run in order, on one worker.
    pub groups: Vec<Vec<usize>>,
}

impl Run<'_> {
    fn config_file(&self) -> Result<Option<PathBuf>, RunError> {
        let find_in = |folder: &Path| {
            SCRIPT_EXTENSIONS
                .iter()
                .map(|it| folder.join(format!("playwright.config.{it}")))
                .find(|path| path.is_file())
        };
        match &self.options.config {
            None => Ok(find_in(&self.options.session.project)),
            Some(given) => {
                let found =
                    given.canonicalize().ok().and_then(|path| if path.is_dir() { find_in(&path) } else { Some(path) });
                found.map(Some).ok_or_else(|| RunError::NoSuchPath(given.clone()))
            }
        }
    }

    pub(super) async fn config(&self, workbench: &Workbench) -> Result<Config, RunError> {
        let file = self.config_file()?;
        let place = file.as_deref().map(|file| shown(file, &self.options.session.project)).unwrap_or_default();
        let loaded = workbench.console().job::<Config>(&Job::Config { file: file.as_deref() }, LOAD_TIME).await;
        let mut config = loaded.map_err(|failure| RunError::Unreadable(vec![format!("{place}: {failure}")]))?;
        let mut chosen = Vec::new();
        for name in &self.options.projects {
            let (pattern, before) = (Pattern::wildcard(name)?, chosen.len());
            let is_exact = config.projects.iter().any(|it| it.name == *name);
            let is_meant = |it: &&Project| if is_exact { it.name == *name } else { pattern.is_match(&it.name) };
            chosen.extend(config.projects.iter().filter(is_meant).map(|it| it.index));
            if chosen.len() == before {
                return Err(RunError::NoSuchProject(name.clone()));
            }
        }
        let runnable: Vec<_> = config
            .projects
            .iter()
            .filter(|it| it.refused.is_empty())
            .map(|it| format!(" --project {:?}", it.name))
            .collect();
        config.projects.retain(|project| chosen.is_empty() || chosen.contains(&project.index));
        let in_project = |project: &Project, setting: &String| {
            if project.name.is_empty() {
                setting.clone()
            } else {
                format!("{setting} (in the project {:?})", project.name)
            }
        };
        let of_projects = config
            .projects
            .iter()
            .flat_map(|project| project.refused.iter().map(move |setting| in_project(project, setting)));
        let settings: Vec<_> = config.refused.iter().cloned().chain(of_projects).collect();
        if !settings.is_empty() {
            let can_choose = config.refused.is_empty() && !runnable.is_empty();
            let advice = if can_choose { format!(" Run the rest with{}.", runnable.concat()) } else { String::new() };
            return Err(RunError::Refused { place, settings, advice });
        }
        if !config.left_aside.is_empty() {
            let settings = config.left_aside.join(", ");
            (self.listener)(RunEvent::Notice(format!(
                "{place}: not supported, and left aside since no result depends on it: {settings}."
            )));
        }
        Ok(config)
    }

    pub(super) async fn plan(&self, workbench: &Workbench, config: &Config) -> Result<Plan, RunError> {
        let choice = Choice::parse(&self.options.paths)?;
        let unmarked = std::cell::RefCell::default();
        let files_of =
            |project| choice.files_of(project, &self.options.session.project, config.projects.len() == 1, &unmarked);
        let files = config.projects.iter().map(files_of).collect::<Result<Vec<_>, _>>()?;
        let passed_over = unmarked.take().into_iter().filter(|path| !files.iter().flatten().any(|file| file == path));
        let passed_over: Vec<_> = passed_over.map(|path| shown(&path, &self.options.session.project)).collect();
        if !passed_over.is_empty() {
            (self.listener)(RunEvent::Notice(format!(
                "Passed over, for lack of Playwright code or a mark of a test: {}. To run such a file, name it on the \
                 command line, or mark it with `format: 1` in its front matter or a name that ends in .test.md.",
                passed_over.join(", ")
            )));
        }
        choice.check_each_matches(&files.iter().flatten().collect::<Vec<_>>())?;
        let (file, mut cases, mut problems) = (self.config_file()?, Vec::new(), Vec::new());
        for (project, files) in config.projects.iter().zip(files) {
            let under = Arc::new(Under {
                config: file.clone(),
                project: project.index,
                r#use: self.options.flags.clone(),
                workers: self.worker_count(config),
                retries: self.options.retries,
                shard: self.options.shard,
            });
            for path in files {
                let file = shown(&path, &self.options.session.project);
                let listed =
                    self.list(workbench, &path, &under).await.inspect_err(|problem| problems.push(problem.clone()));
                for (test, body) in listed.into_iter().flatten() {
                    if choice.includes(&path, &test) {
                        cases.push(Case {
                            file: file.clone(),
                            path: path.clone(),
                            test,
                            body,
                            project: Arc::new(project.clone()),
                            under: under.clone(),
                        });
                    }
                }
            }
        }
        problems.dedup();
        if !problems.is_empty() {
            return Err(RunError::Unreadable(problems));
        }
        self.choose(cases, config)
    }

    /// As the config and the top level of the specs have left it.
    pub(super) async fn environment(&self, workbench: &Workbench) -> Result<Environment, RunError> {
        Ok(workbench.console().job(&Job::Environment, LOAD_TIME).await?)
    }

    async fn list(&self, workbench: &Workbench, path: &Path, under: &Under) -> Result<Vec<(ListedTest, Body)>, String> {
        let project = &self.options.session.project;
        if is_markdown(path) {
            let document = load(path, project).map_err(|failure| failure.message)?;
            let test = ListedTest { titles: vec![name_of(&document, Some(path))], ..ListedTest::default() };
            return match document.steps.is_empty() {
                true => Err(format!("{}: the test has no steps. A step is a list item.", shown(path, project))),
                false => Ok(vec![(test, Body::Markdown(Box::new(document)))]),
            };
        }
        let tests = workbench.console().job::<Vec<ListedTest>>(&Job::List { file: path, under }, LOAD_TIME).await;
        let tests = tests.map_err(|failure| format!("{}: {failure}", shown(path, project)))?;
        Ok(tests.into_iter().zip((0..).map(Body::Spec)).collect())
    }

    fn choose(&self, mut cases: Vec<Case>, config: &Config) -> Result<Plan, RunError> {
        if let Some(pattern) = &self.options.grep {
            cases.retain(|case| {
                pattern.is_match(
                    &[
                        vec![case.project.name.clone(), case.file.clone()],
                        case.test.titles.clone(),
                        case.test.tags.clone(),
                    ]
                    .concat()
                    .join(" "),
                )
            });
        }
        if let Some(case) = cases.iter().find(|case| case.test.only && config.forbid_only) {
            return Err(RunError::ForbiddenOnly(case.label()));
        }
        if cases.iter().any(|case| case.test.only) {
            cases.retain(|case| case.test.only);
        }
        if cases.is_empty() {
            let places: Vec<_> = match self.options.paths.as_slice() {
                [] => config.projects.iter().take(1).map(|project| project.test_dir.display().to_string()).collect(),
                paths => paths.iter().map(|path| path.display().to_string()).collect(),
            };
            let grep =
                self.options.grep.as_ref().map(|pattern| format!(" that match --grep {pattern}")).unwrap_or_default();
            return Err(RunError::NoTests(format!(" in {}{grep}", places.join(", "))));
        }
        if let Some((part, parts)) = self.options.shard {
            // Whole groups go to a shard, by where they start, so that shards are about equal and never overlap.
            let (total, mut before, mut is_ours) = (cases.len(), 0, vec![false; cases.len()]);
            for group in groups_of(&cases) {
                group.iter().for_each(|case| is_ours[*case] = before * parts / total == part - 1);
                before += group.len();
            }
            cases = cases.into_iter().zip(is_ours).filter_map(|(case, is_ours)| is_ours.then_some(case)).collect();
        }
        Ok(Plan { groups: groups_of(&cases), cases })
    }
}

fn groups_of(cases: &[Case]) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), std::collections::HashMap::new());
    for (index, case) in cases.iter().enumerate() {
        let place = *places.entry((case.project.index, &case.path, case.test.group)).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(index);
    }
    groups
}
