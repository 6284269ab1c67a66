//! Joins the runner's steps and the browser's calls into one list.

use super::plain;
use crate::events::{Line, Stacks};
use crate::{Call, Snapshots, StackFrame, TestFailure};
use footlight_driver::{Id, next_id};
use serde_json::Value;
use std::collections::HashMap;

const MAX_LOG_LINES: usize = 50;
const MAX_DEPTH: usize = 50;
const NEVER_ENDED: &str = "It had not ended when the test did.";
/// The runner's own step that follows a test's body.
const CLEAN_UP: &str = "After Hooks";

#[derive(Default)]
pub struct CallList {
    calls: Vec<Call>,
    parents: Vec<Option<usize>>,
    /// Places in `calls`, for the runner's ids and for the browser's.
    steps: HashMap<String, usize>,
    keys: HashMap<String, usize>,
    is_runners_file: bool,
    /// `None` if there is no runner.
    errors: Option<Vec<(String, Vec<StackFrame>)>>,
    last_time: f64,
}

impl CallList {
    pub fn begin_file(&mut self, is_runners: bool) {
        self.is_runners_file = is_runners;
        if is_runners {
            self.errors.get_or_insert_default();
        }
    }

    fn push(&mut self, start: f64, parent: Option<usize>) -> usize {
        let depth = parent.map_or(0, |parent| (self.calls[parent].depth + 1).min(MAX_DEPTH));
        self.calls.push(Call { id: next_id(), is_step: true, depth, start, end: f64::NAN, ..Call::default() });
        self.parents.push(parent);
        self.calls.len() - 1
    }

    pub fn add(&mut self, line: Line, time: f64, tab: Option<Id>) {
        self.last_time = self.last_time.max(time);
        match line.r#type.as_str() {
            "before" if self.is_runners_file => return self.begin_step(line, time),
            "before" => return self.begin_call(line, time, tab),
            "error" => {
                return self
                    .errors
                    .get_or_insert_default()
                    .push((plain(&line.message), line.stack.unwrap_or_default()));
            }
            _ => {}
        }
        let known = if self.is_runners_file { &self.steps } else { &self.keys };
        let Some(call) = known.get(&line.call_id).map(|place| &mut self.calls[*place]) else { return };
        call.point = line.point.or(call.point);
        if line.r#type == "log" && call.log.len() < MAX_LOG_LINES {
            call.log.push(plain(&line.message));
        } else if line.r#type == "after" {
            // The runner's file comes first, and has the error as the test saw it.
            call.end = if call.end.is_nan() { time } else { call.end };
            let error = line.error["message"].as_str().or(line.error["error"]["message"].as_str());
            call.error = call.error.take().or(error.map(plain));
        }
    }

    fn begin_step(&mut self, line: Line, time: f64) {
        let place = self.push(time, line.parent_id.and_then(|parent| self.steps.get(&parent).copied()));
        let step = &mut self.calls[place];
        step.title = line.title.or(line.api_name).unwrap_or_default();
        step.stack = line.stack.unwrap_or_default();
        step.stack.retain(|frame| !frame.file.starts_with("project#") && !frame.file.contains("node_modules"));
        self.steps.insert(line.call_id, place);
    }

    fn begin_call(&mut self, line: Line, time: f64, tab: Option<Id>) {
        let step = self.steps.get(line.step_id.as_ref().unwrap_or(&line.call_id)).copied();
        let place = match step {
            Some(step) if self.calls[step].is_step => step,
            _ => self.push(time, step.or_else(|| self.keys.get(line.parent_id.as_ref()?).copied())),
        };
        let call = &mut self.calls[place];
        call.key.clone_from(&line.call_id);
        call.is_step = line.class == "Tracing";
        call.is_on_context = line.class == "BrowserContext";
        call.method = line.method;
        call.params = line.params;
        call.tab = tab;
        call.title = line.title.filter(|_| call.is_step || line.class == crate::writer::OWN_CLASS).unwrap_or_default();
        if line.class == "APIRequestContext" {
            let text = |name: &str| call.params[name].as_str().unwrap_or_default();
            call.title = format!("request.{}({})", text("method").to_lowercase(), Value::from(text("url")));
        }
        if call.stack.is_empty() {
            call.stack = line.stack.unwrap_or_default();
        }
        self.keys.insert(line.call_id, place);
    }

    pub fn add_stacks(&mut self, Stacks { files, stacks }: &Stacks) {
        let frame = |parts: &Vec<Value>| {
            let number = |index: usize| usize::try_from(parts.get(index)?.as_u64()?).ok();
            Some(StackFrame { file: files.get(number(0)?)?.clone(), line: number(1)? })
        };
        for (id, frames) in stacks {
            let key = id.as_str().map_or_else(|| format!("call@{id}"), str::to_owned);
            if let Some(call) =
                self.keys.get(&key).map(|place| &mut self.calls[*place]).filter(|it| it.stack.is_empty())
            {
                call.stack = frames.iter().filter_map(frame).collect();
            }
        }
    }

    pub fn finish(mut self, snapshots: &Snapshots) -> (Vec<Call>, Vec<TestFailure>) {
        let tabs: HashMap<_, _> = snapshots.frames.values().flatten().map(|it| (&it.call, it.tab)).collect();
        let cleaned_up =
            self.calls.iter().find(|call| call.title == CLEAN_UP).map_or(self.last_time, |step| step.start);
        let mut is_kept = vec![false; self.calls.len()];
        for (place, call) in self.calls.iter_mut().enumerate().rev() {
            // A call that is under way when its test times out ends only as its page closes, if at all.
            let was_cut_short =
                call.end.is_nan() || (call.start < cleaned_up && call.end > cleaned_up && call.error.is_some());
            if was_cut_short {
                call.end = if call.start < cleaned_up { cleaned_up } else { self.last_time };
                call.error.get_or_insert_with(|| NEVER_ENDED.to_owned());
            }
            call.tab = call.tab.or(tabs.get(&call.key).copied());
            if call.title.is_empty() && !call.is_step {
                call.title = call.code_on(&call.steps());
            }
            // The runner's own steps and calls are left out, unless they have failed or hold the user's.
            let is_users = !call.stack.is_empty()
                || (self.errors.is_none() && (call.tab.is_some() || call.is_step || call.is_input()));
            is_kept[place] |= is_users || call.error.is_some();
            if let Some(parent) = self.parents[place].filter(|_| is_kept[place]) {
                is_kept[parent] = true;
            }
        }
        let mut calls: Vec<_> =
            self.calls.into_iter().zip(is_kept).filter_map(|(call, is)| is.then_some(call)).collect();
        calls.sort_by(|one, other| one.start.total_cmp(&other.start));
        let mut tab = None;
        for call in calls.iter_mut().filter(|call| !call.is_step) {
            call.tab = call.tab.or(tab);
            tab = call.tab;
        }
        let failures = crate::calls::failures(&calls, self.errors);
        (calls, failures)
    }
}
