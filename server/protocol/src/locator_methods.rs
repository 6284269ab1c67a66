//! The methods of a locator that reach the page, each with its properties. The TypeScript lists are generated from it.

use crate::typescript::Declarations;
use LocatorRequirement::{Absence, Many, One};
use serde::Serialize;
use ts_rs::TS;

/// What a call needs of its element. `None` is for a read, and `Action` also for a locator with no call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Need {
    None,
    Visible,
    Action,
    Hover,
    Edit,
    Check,
    Select,
}

/// What a call asks of its locator.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LocatorRequirement {
    One(Need),
    /// Any number will do, so only none is a fault.
    Many,
    /// It should go away, or differ: what matches is no fault of the locator's.
    Absence,
}

/// What the Flutter adapter of an exported test must make the element ready for.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum FlutterUse {
    Tap,
    Point,
    Type,
    Show,
    Read,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LocatorMethod {
    name: &'static str,
    #[serde(skip)]
    requirement: LocatorRequirement,
    flutter_use: Option<FlutterUse>,
    /// For a step that calls it. `$it` is the element, `$1` the first value, and `$raw` that value without quotes.
    words: &'static str,
}

const fn method(
    name: &'static str,
    requirement: LocatorRequirement,
    flutter_use: Option<FlutterUse>,
    words: &'static str,
) -> LocatorMethod {
    LocatorMethod { name, requirement, flutter_use, words }
}

#[rustfmt::skip]
const METHODS: &[LocatorMethod] = &[
    method("all", Many, None, ""),
    method("allInnerTexts", Many, None, "Read the texts of $it"),
    method("allTextContents", Many, None, "Read the texts of $it"),
    method("ariaSnapshot", One(Need::None), None, ""),
        method("ariaSnapshotJSON", One(Need::None), None, ""),
    method("blur", One(Need::None), None, "Leave $it"),
    method("boundingBox", One(Need::None), Some(FlutterUse::Read), ""),
    method("check", One(Need::Check), Some(FlutterUse::Tap), "Check $it"),
    method("clear", One(Need::Edit), Some(FlutterUse::Type), "Clear $it"),
    method("click", One(Need::Action), Some(FlutterUse::Tap), "Click $it"),
    method("count", Many, None, "Count $it"),
    method("dblclick", One(Need::Action), Some(FlutterUse::Point), "Double-click $it"),
    method("dispatchEvent", One(Need::None), None, "Send $1 to $it"),
    method("dragTo", One(Need::Hover), Some(FlutterUse::Point), "Drag $it to $1"),
    method("drop", One(Need::Hover), None, ""),
    method("elementHandle", One(Need::None), None, ""),
    method("elementHandles", Many, None, ""),
    method("evaluate", One(Need::None), None, "Run a script on $it"),
    method("evaluateAll", Many, None, ""),
    method("evaluateHandle", One(Need::None), None, ""),
    method("fill", One(Need::Edit), Some(FlutterUse::Type), "Type $1 into $it"),
    method("focus", One(Need::None), Some(FlutterUse::Type), "Focus $it"),
    method("getAttribute", One(Need::None), Some(FlutterUse::Read), "Read $1 of $it"),
    method("hideHighlight", One(Need::None), None, ""),
    method("highlight", One(Need::None), None, ""),
    method("hover", One(Need::Hover), Some(FlutterUse::Point), "Hover over $it"),
    method("innerHTML", One(Need::None), None, ""),
    method("innerText", One(Need::None), Some(FlutterUse::Read), "Read the text of $it"),
    method("inputValue", One(Need::None), Some(FlutterUse::Read), "Read the value of $it"),
    method("isChecked", One(Need::None), Some(FlutterUse::Read), ""),
    method("isDisabled", One(Need::None), Some(FlutterUse::Read), ""),
    method("isEditable", One(Need::None), None, ""),
    method("isEnabled", One(Need::None), Some(FlutterUse::Read), ""),
    method("isHidden", Absence, None, ""),
    method("isVisible", One(Need::Visible), None, ""),
    method("normalize", One(Need::None), None, ""),
    method("press", One(Need::None), Some(FlutterUse::Type), "Press $raw in $it"),
    method("pressSequentially", One(Need::None), Some(FlutterUse::Type), "Type $1 into $it"),
    method("screenshot", One(Need::Visible), Some(FlutterUse::Show), "Take a screenshot of $it"),
    method("scrollIntoViewIfNeeded", One(Need::None), Some(FlutterUse::Show), "Scroll to $it"),
    method("selectOption", One(Need::Select), None, "Select $1 in $it"),
    method("selectText", One(Need::Visible), Some(FlutterUse::Type), "Select the text of $it"),
    method("setChecked", One(Need::Check), Some(FlutterUse::Tap), "Set $it to $1"),
    method("setInputFiles", One(Need::None), None, "Upload $1 to $it"),
    method("tap", One(Need::Action), Some(FlutterUse::Tap), "Tap $it"),
    method("textContent", One(Need::None), Some(FlutterUse::Read), "Read the text of $it"),
    method("type", One(Need::None), Some(FlutterUse::Type), "Type $1 into $it"),
    method("uncheck", One(Need::Check), Some(FlutterUse::Tap), "Uncheck $it"),
    method("waitFor", One(Need::Visible), Some(FlutterUse::Read), "Wait for $it"),
    method("waitForFunction", One(Need::None), None, ""),
];

impl LocatorRequirement {
    /// By the JavaScript name of a locator's method or matcher. With no name, it is that of a click.
    pub fn of_method(name: &str) -> Self {
        match name {
            "toBeHidden" => Absence,
            "toHaveCount" => Many,
            "toBeEnabled" | "" => One(Need::Action),
            "toBeEditable" => One(Need::Edit),
            "toBeVisible" | "toBeInViewport" => One(Need::Visible),
            _ => METHODS.iter().find(|method| method.name == name).map_or(One(Need::None), |method| method.requirement),
        }
    }
}

pub fn declare_names(declarations: &mut Declarations) {
    let names: Vec<_> = METHODS.iter().map(|method| format!("'{}'", method.name)).collect();
    declarations.code(format!("export type LocatorMethod = {};", names.join(" | ")));
}

pub fn declare_table(declarations: &mut Declarations) {
    let table = serde_json::to_string(METHODS).unwrap_or_default();
    declarations.code(format!("export const LOCATOR_METHODS = {table} as const;"));
}
