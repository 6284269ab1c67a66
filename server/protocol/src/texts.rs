//! Says where a secret may be in each message: which of its strings are text, which are code, and which are our own.

use crate::agent::*;
use crate::call_log::*;
use crate::debug::*;
use crate::error::*;
use crate::goal::*;
use crate::inspect::*;
use crate::locator::{RoleQuery, Step, TextMatch};
use crate::message::Event;
use crate::methods::{
    ConversationReply, CreatedSession, DescribedElement, Empty, RecordedSteps, RestoredCheckpoint, SavedTest,
    SessionList, TestList, Text, Watched,
};
use crate::panels::*;
use crate::test::*;
use crate::timeline::*;
use crate::view::*;
use crate::{Point, Rect, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TextKind {
    /// From a page, a person or a model.
    Text,
    /// A variable can stand in it for a secret.
    Code,
    /// Code or text.
    Title,
    Goal,
    /// One of our own words or a name that a client sends back, which it must be able to read. Also what has been
    /// masked already in the way that suits it.
    Own,
}

pub trait TextVisitor {
    fn text(&self, text: &mut String, kind: TextKind);
    /// Data that is not ours, in which even the name of a field may be a secret.
    fn data(&self, data: &mut Value);
}

pub trait VisitTexts {
    /// `kind` is that of the field which holds it.
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor);
}

/// For a program or a file, which needs the true text.
#[derive(Serialize, Deserialize, TS)]
#[serde(transparent)]
pub struct Exact<T>(pub T);

impl<T> VisitTexts for Exact<T> {
    fn visit_texts(&mut self, _: TextKind, _: &dyn TextVisitor) {}
}

impl VisitTexts for String {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        visitor.text(self, kind);
    }
}

impl VisitTexts for Value {
    fn visit_texts(&mut self, _: TextKind, visitor: &dyn TextVisitor) {
        visitor.data(self);
    }
}

impl VisitTexts for BTreeMap<String, String> {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        for (mut name, mut value) in std::mem::take(self) {
            visitor.text(&mut name, kind);
            visitor.text(&mut value, kind);
            self.insert(name, value);
        }
    }
}

impl<T: VisitTexts> VisitTexts for Option<T> {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        if let Some(inner) = self {
            inner.visit_texts(kind, visitor);
        }
    }
}

impl<T: VisitTexts> VisitTexts for Vec<T> {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        for item in self {
            item.visit_texts(kind, visitor);
        }
    }
}

impl<T: VisitTexts> VisitTexts for (usize, T) {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        self.1.visit_texts(kind, visitor);
    }
}

impl<T: VisitTexts> VisitTexts for Box<T> {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        (**self).visit_texts(kind, visitor);
    }
}

macro_rules! without_texts {
    ($($name:ty),* $(,)?) => {$(
        impl VisitTexts for $name {
            fn visit_texts(&mut self, _: TextKind, _: &dyn TextVisitor) {}
        }
    )*};
}

without_texts! {
    (), bool, u16, u32, u64, usize, i64, f64, Point, Rect, Size, Empty,
    CountAt, Phase, AgentStatus, BoxModel, Caller, Evidence, TimeSpan, CompletionKind, ElementRef, ErrorCode, GoalStatus, HaltReason, Kind, LogLevel, Mode,
    PageErrorType, Permission, QuestionKind, Snapshot, Status, StepStatus, Strategy, Tokens, Verdict,
}

/// Each field must be listed, so that none is added without a thought. It is `Text` unless it says otherwise.
macro_rules! texts {
    ($($name:ident $body:tt)*) => {$(
        impl VisitTexts for $name {
            fn visit_texts(&mut self, _: TextKind, visitor: &dyn TextVisitor) {
                texts!(@match self, visitor, $body);
            }
        }
    )*};
    (@match $it:ident, $visitor:ident, { $($field:ident $(: $kind:ident)?),* $(,)? }) => {{
        let Self { $($field),* } = $it;
        $(texts!(@field $visitor, $field $($kind)?);)*
    }};
    (@match $it:ident, $visitor:ident, [$($variant:ident { $($field:tt $(as $bound:ident)? $(: $kind:ident)?),* }),* $(,)?]) => {
        match $it {
            $(Self::$variant { $($field $(: $bound)?),* } => { $(texts!(@field $visitor, $field $(as $bound)? $($kind)?);)* })*
        }
    };
    (@field $visitor:ident, $index:tt as $field:ident $($kind:ident)?) => { texts!(@field $visitor, $field $($kind)?) };
    (@field $visitor:ident, $field:ident) => { texts!(@field $visitor, $field Text) };
    (@field $visitor:ident, $field:ident $kind:ident) => {
        if TextKind::$kind != TextKind::Own {
            $field.visit_texts(TextKind::$kind, $visitor);
        }
    };
}

texts! {
    Failure { code, message, details }
    Details {
        line, column, locator, explanation, allow, javascript: Code, secrets: Own, only_asks, dropped_steps,
        conflict: Own, steps, plugin, selector, element_id, elements,
    }
    FailedLocator [Code { 0 as code: Code }, Steps { 0 as steps }]

    Event [
        CallLog { entries, reset }, PageMessages { entries, reset }, PageRequests { entries, reset },
        View { 0 as view }, Test { 0 as test }, Goal { 0 as goal }, History { entries: Own }, Sessions { sessions },
        PageError { session_id: Own, error }, SessionClosed {}, PageChanged {},
    ]

    Outcome { kind, r#type: Own, value, duration_ms, javascript: Code }
    LogEntry { id, operation, code: Code, status, duration_ms, outcome, error, calls, dropped_calls, output }
    LoggedCall { id, title: Title, status, duration_ms, log, before, after, place, steps, explanation }
    OutputLine { level: Own, text }
    Submitted { code: Own, outcome, error }

    Step [
        Selector { selector }, Role { 0 as query }, Text { r#match }, Label { r#match }, Placeholder { r#match },
        AltText { r#match }, Title { r#match }, TestId { attribute, r#match }, HasText { r#match },
        HasNotText { r#match }, Has { locator }, HasNot { locator }, And { locator }, Or { locator },
        Chain { locator }, Within { locator }, Nth { index }, Visible { visible }, Ref { r#ref }, EnterFrame {},
        AnyFrame {},
    ]
    TextMatch [Text { text, exact }, Pattern { regex, flags: Own }]
    RoleQuery { role: Own, name, description, checked, disabled, selected, expanded, include_hidden, level, pressed }

    ElementSummary { r#ref, role: Own, name, rect }
    DescribedElement { element }
    Candidate { code: Code, steps }
    Assertion { code: Code, matcher: Own, not, arguments }
    Picked { element, candidates, assertions }
    Preview { count, boxes }
    Explanation { count, links, reasons, evidence, suggestions }
    Link { code: Code, step: Code, count }
    Suggestion { code: Code, steps, entry: Code, opens }
    Tree { nodes, truncated }
    TreeNode { element, depth, role: Own, name, states }
    Completions { from, options }
    Completion { label, detail, kind, insert }
    PageMessage { id, level: Own, text, timestamp, tab, source, objects }
    PageRequest {
        id, method: Own, url, resource_type: Own, status, failure, duration_ms, timestamp, tab, is_navigation,
        redirected_from, challenge,
    }
    Timeline { actions, trace }
    TimelineAction { id, title: Title, status, place, is_step, depth, duration_ms, picture }
    TraceView { tests, chosen, notice, difference: Title, failure }
    TracedTest { title, has_failed, retry, problem }
    TracedFailure { action, place, code: Code, error }
    Moment { action, phase, title: Title, place, timestamp, has_snapshot, source: Title }
    LocatorHistory { counts }
    TraceReport { failures, notices }
    ExplainedFailure { test, retry, place, message, explanation, difference: Title }
    Pair { name, value }
    RequestDetails {
        request_headers, response_headers, payload, body, timing, problem, mock, wait_for_response, replay,
    }
    Body [Json { 0 as data }, Form { 0 as data }, Text { 0 as text }, Note { 0 as text }]
    PageValue { name, preview, object }
    Properties { properties, omitted }
    ElementInternals { html, attributes, r#box, styles }
    Storage { cookies, local, session }
    StoredItem { name, value, traits, removal: Code }
    Routes { routes }
    ActiveRoute { id, code: Title, hits }
    Emulation { device: Own, viewport, traits, can_reset }
    Devices { devices: Own }

    ViewState {
        session_name, browser_connected, lost_address, allow_evaluate, tabs, shown, current, prompt, highlights,
        locator_order, emulation, moment, trace, downloads, copies,
    }
    DownloadView { id, name, has_ended, failure }
    Highlight { rect, style }
    Tab { id, title: Title, url, loading, can_go_back, can_go_forward }
    Prompt [
        Dialog { id, kind: Own, message, default_value, asks_for_secret }, FileChooser { id, multiple, accept: Own, is_folder },
        Select { id, name, rect, options, active }, Suggestions { id, name, rect, options, active }, Login { id, origin },
    ]
    SelectOption { label, note, group, selected, disabled, hidden }

    // A test's name and steps are edited as they are shown, and come back to be saved.
    TestView {
        name: Own, path: Own, is_saved, steps, mode, next, can_undo, can_redo, secrets, all_secrets,
        missing_secrets: Own, summary, has_passed, caveat, storage_problem, checkpoints: Own, lost_checkpoint: Own,
        warning, halt, debug, plugin_formats,
    }
    StepView { id, text: Own, picture, breakpoint, run }
    StepText { description, code: Code }
    StepRun { status, duration_ms, error, offers, verdict, other_effect, resolved }
    SecretView { name: Own, has_value }
    PluginFormat { name: Own, extension: Own }
    TestFile { path: Own, name, steps, problem }
    TestList { tests }
    SavedTest { path: Own }
    RecordedSteps { steps }
    RestoredCheckpoint { name: Own }
    SessionSummary { session_id: Own, name }
    SessionList { sessions }
    CreatedSession { session_id: Own }
    Watched { shop_url: Own }
    Text { text }

    Halt { id, test, place, code: Code, error, reason, stack, can_retry, can_skip, has_locator }
    SourceLine { path: Own, line, function }
    DebugView { title: Title, stack, breakpoints, source_revision, recorded_steps, notice, ending }
    // Its lines are those of the file, and must get no variable that the file lacks.
    SourceEdit { place: Own, code: Own, before, after, problem }

    GoalView {
        goal: Goal, run, status, steps, thinking, question, summary, target, tokens, report, model: Own,
        model_url: Own, conversation,
    }
    GoalStep { id, text, words, status, error, picture }
    Question { id, kind, text }
    Remark { is_from_user, text }
    GoalResult { status, summary, steps, planner, tokens, report: Own }
    ConversationReply { reply }

    ElementFacts { role: Own, label, text, key, r#type: Own, attrs, bounds, enabled, visible }
    PageElement { id: Own, facts }
    ElementList { elements, truncated }
    ElementDetails { element, locator: Code }
    ElementNode { element, child_count, children }
    DocumentNode { id, role: Own, r#type: Own, label, child_count, children }
    TreeSnapshot { root, truncated }
    ElementBrief { id: Own, role: Own, label }
    Flow { name, steps }
    ScreenSummary { screen_title, url, primary_actions, elements, truncated, flows }
    Acknowledged { status }
    ActionResult { status, matched_element_id: Own, code: Code, dialog }
    OpenDialog { id, r#type: Own, message }
    PageError { id, timestamp, r#type, message, stack }
    ErrorList { errors }
    LogLine { timestamp, level, message }
    LogList { logs }
    PerformanceMetrics { mean_frame_time_ms, p99_frame_time_ms, janky_frames, fps, frames, window_ms }
    Screenshot { format: Own, base64: Own }
}
