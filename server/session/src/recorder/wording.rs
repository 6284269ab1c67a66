//! A step in words and as Playwright code. The recorder and the autopilot both write their steps with this.

use crate::clipped_to;
use footlight_driver::{Choice, Credentials, GestureTarget, Keystroke};
use footlight_protocol::Point;
use footlight_protocol::code::{self, Language};
use footlight_protocol::locator::{RoleQuery, Step, TextMatch};
use footlight_protocol::view::Button;

const LONGEST_QUOTE: usize = 60;

pub(super) fn text(value: &str) -> String {
    code::quote(value, Language::JavaScript)
}

pub(super) fn quoted(value: &str) -> String {
    format!("\"{}\"", clipped_to(value, LONGEST_QUOTE))
}

fn options(fields: &[(&str, Option<String>)]) -> Option<String> {
    let given: Vec<_> =
        fields.iter().filter_map(|(name, value)| Some(format!("{name}: {}", value.as_ref()?))).collect();
    (!given.is_empty()).then(|| format!("{{ {} }}", given.join(", ")))
}

fn point(at: Option<Point>) -> Option<String> {
    at.map(|Point { x, y }| format!("{{ x: {}, y: {} }}", x.round(), y.round()))
}

fn list(texts: &[String]) -> Option<String> {
    let items: Vec<_> = texts.iter().map(|it| text(it)).collect();
    (!items.is_empty()).then(|| format!("[{}]", items.join(", ")))
}

/// One item alone, and any other number as an array.
pub fn one_or_list(items: Vec<String>) -> String {
    if items.len() == 1 { items.concat() } else { format!("[{}]", items.join(", ")) }
}

/// The path alone, if the address is on the site of the base URL.
pub fn relative_address(address: &str, base: Option<&str>) -> String {
    let (url, base) = (url::Url::parse(address).ok(), base.and_then(|base| url::Url::parse(base).ok()));
    match url.zip(base) {
        // A test that needs a password to get in must keep it.
        Some((url, base))
            if url.origin() == base.origin() && url.password().is_none() && !url.path().starts_with("//") =>
        {
            url[url::Position::BeforePath..].to_owned()
        }
        _ => address.to_owned(),
    }
}

/// An assertion on a locator of `page`, for the tab with this variable.
pub fn on_tab(assertion: &str, variable: &str) -> String {
    assertion.replacen("expect(page.", &format!("expect({variable}."), 1)
}

/// The words of the row or card by which a locator tells an element from its twins.
fn anchor_of<'a>(locator: &'a [Step], own_name: &str) -> Option<&'a str> {
    let words = |step: &'a Step| match step {
        Step::Role(RoleQuery { name: Some(TextMatch::Text { text, .. }), .. })
        | Step::HasText { r#match: TextMatch::Text { text, .. } } => Some(text.as_str()),
        _ => None,
    };
    locator.split_last()?.1.iter().rev().filter_map(words).find(|text| !own_name.contains(text))
}

/// An element, as a step names it.
#[derive(Clone)]
pub struct Subject {
    pub code: String,
    pub words: String,
}

impl Subject {
    /// `page` is the variable of its tab, and `locator` leads to it from there.
    pub fn new(page: &str, locator: &[Step], role: &str, name: &str) -> Self {
        let kind = match role {
            "textbox" | "searchbox" | "spinbutton" | "input" | "textarea" => "field",
            "combobox" | "listbox" | "select" => "list",
            "radio" => "radio button",
            "menuitem" | "menuitemcheckbox" | "menuitemradio" => "menu item",
            "img" => "image",
            "button" | "link" | "checkbox" | "switch" | "tab" | "option" | "slider" | "heading" | "row" | "cell"
            | "canvas" | "dialog" => role,
            _ => "",
        };
        let words = match (name.trim(), kind) {
            ("", "") => "the element".to_owned(),
            ("", kind) => format!("the {kind}"),
            (name, "") => quoted(name),
            (name, kind) => format!("the {} {kind}", quoted(name)),
        };
        let words = anchor_of(locator, name).map_or(words.clone(), |anchor| format!("{words} in {}", quoted(anchor)));
        Self { code: code::locator_on(page, locator).replace('\n', " "), words }
    }

    pub(super) fn of(page: &str, way: &[Step], target: &GestureTarget) -> Self {
        Self::new(page, &[way, &target.locator].concat(), &target.role, &target.name)
    }

    fn does(&self, words: String, method: &str, arguments: &[String]) -> Wording {
        Wording::new(words, format!("{}.{method}({})", self.code, arguments.join(", ")))
    }

    pub fn hover(&self) -> Wording {
        self.hover_at(&[], None)
    }

    pub fn hover_at(&self, modifiers: &[String], position: Option<Point>) -> Wording {
        let options = options(&[("modifiers", list(modifiers)), ("position", point(position))]);
        self.does(format!("Hover over {}", self.words), "hover", options.as_slice())
    }

    pub fn wait(&self) -> Wording {
        self.does(format!("Wait for {}", self.words), "waitFor", &[])
    }

    pub fn click(&self, button: Button, modifiers: &[String], count: u32, position: Option<Point>) -> Wording {
        let (verb, button) = match (button, count) {
            (Button::Right, _) => ("Right-click", Some(text("right"))),
            (Button::Middle, _) => ("Middle-click", Some(text("middle"))),
            (Button::Left, 2) => ("Double-click", None),
            (Button::Left, _) => ("Click", None),
        };
        let options = options(&[
            ("button", button),
            ("modifiers", list(modifiers)),
            ("clickCount", (count > 2).then(|| count.to_string())),
            ("position", point(position)),
        ]);
        let times = if count > 2 { format!(" {count} times") } else { String::new() };
        let held = if modifiers.is_empty() { String::new() } else { format!(" with {}", modifiers.join("+")) };
        self.does(
            format!("{verb} {}{times}{held}", self.words),
            if count == 2 { "dblclick" } else { "click" },
            options.as_slice(),
        )
    }

    pub fn long_press(&self, hold_ms: f64) -> Wording {
        self.does(format!("Press and hold {}", self.words), "click", &[format!("{{ delay: {hold_ms:.0} }}")])
    }

    /// `secret` is the name of the variable that holds the value.
    pub fn fill(&self, value: &str, secret: Option<&str>) -> Wording {
        let (words, value) = match secret {
            _ if value.is_empty() => (format!("Clear {}", self.words), text("")),
            Some(name) => (format!("Type ${name} into {}", self.words), format!("process.env.{name}")),
            None => (format!("Type {} into {}", quoted(value), self.words), text(value)),
        };
        self.does(words, "fill", &[value])
    }

    /// With `keyboard`, the variable of a tab, the keys go to whatever has the focus there.
    pub fn keys(&self, strokes: &[Keystroke], keyboard: Option<&str>, secret_name: impl Fn(&str) -> String) -> Wording {
        let (mut calls, mut typed) = (Vec::new(), Vec::new());
        let mut argument = |value: &str, is_secret: bool| {
            let name = is_secret.then(|| secret_name(value));
            typed.push(name.as_ref().map_or_else(|| quoted(value), |name| format!("${name}")));
            name.map_or_else(|| text(value), |name| format!("process.env.{name}"))
        };
        for stroke in strokes {
            calls.push(match (stroke, keyboard) {
                (Keystroke::Click { position, count }, _) => self.click(Button::Left, &[], *count, *position).call,
                (Keystroke::Text { text, is_secret }, Some(page)) => {
                    format!("{page}.keyboard.type({})", argument(text, *is_secret))
                }
                (Keystroke::Insert { text, is_secret }, Some(page)) => {
                    format!("{page}.keyboard.insertText({})", argument(text, *is_secret))
                }
                (Keystroke::Text { text, is_secret } | Keystroke::Insert { text, is_secret }, None) => {
                    format!("{}.pressSequentially({})", self.code, argument(text, *is_secret))
                }
                (Keystroke::Key { key }, Some(page)) => Wording::key(page, key).call,
                (Keystroke::Key { key }, None) => self.press(key).call,
            });
        }
        let words = match typed.is_empty() {
            true => format!("Edit {}", self.words),
            false => format!("Type {} into {}", typed.join(", "), self.words),
        };
        if calls.is_empty() {
            calls.push(format!("{}.focus()", self.code));
        }
        Wording::series(words, calls)
    }

    /// `hover` takes a point of the element, wherever that has been laid out.
    pub fn draw(&self, page: &str, points: &[Point]) -> Wording {
        let mut points = points.iter().filter_map(|at| point(Some(*at)));
        let (it, start) = (&self.code, points.next().unwrap_or_default());
        let prelude = vec![
            format!("await {it}.hover({{ position: {start} }});"),
            format!("await {page}.mouse.down();"),
            format!("for (const position of [{}]) {{", points.collect::<Vec<_>>().join(", ")),
            format!("  await {it}.hover({{ position, force: true }});"),
            "}".to_owned(),
        ];
        Wording { prelude, ..Wording::new(format!("Draw on {}", self.words), format!("{page}.mouse.up()")) }
    }

    /// Turns the wheel until this element exists. `hover` waits for the list to be drawn again.
    pub fn scroll_to(&self, page: &str, list: Option<&Self>, jump: Option<Point>, step: Point, turns: u32) -> Wording {
        let wheel = |Point { x, y }| format!("await {page}.mouse.wheel({}, {});", x.round(), y.round());
        let aim = list.map(|list| format!("await {}.hover();", list.code));
        let pause = aim.clone().unwrap_or_else(|| format!("await {page}.waitForTimeout(50);"));
        let mut prelude: Vec<_> = aim.into_iter().collect();
        prelude.extend(jump.into_iter().flat_map(|jump| [wheel(jump), pause.clone()]));
        prelude.extend([
            format!("for (let turn = 0; turn < {turns} && !(await {}.isVisible()); turn++) {{", self.code),
            format!("  {}", wheel(step)),
            format!("  {pause}"),
            "}".to_owned(),
        ]);
        let call = format!("{}.scrollIntoViewIfNeeded()", self.code);
        Wording { prelude, ..Wording::new(format!("Scroll to {}", self.words), call) }
    }

    pub fn press(&self, key: &str) -> Wording {
        self.does(format!("Press {key} in {}", self.words), "press", &[text(key)])
    }

    pub fn check(&self, checked: bool) -> Wording {
        let (verb, method) = if checked { ("Check", "check") } else { ("Uncheck", "uncheck") };
        self.does(format!("{verb} {}", self.words), method, &[])
    }

    pub fn select(&self, chosen: &[Choice], by_label: bool) -> Wording {
        let labels: Vec<_> = chosen.iter().map(|option| quoted(&option.label)).collect();
        let labels = if labels.is_empty() { "nothing".to_owned() } else { labels.join(", ") };
        let code = |option: &Choice| {
            if by_label {
                format!("{{ label: {} }}", text(&option.label))
            } else {
                format!("{{ value: {} }}", text(&option.value))
            }
        };
        self.does(
            format!("Select {labels} in {}", self.words),
            "selectOption",
            &[one_or_list(chosen.iter().map(code).collect())],
        )
    }

    pub fn drag(&self, to: &Self, from: Option<Point>, at: Option<Point>, steps: Option<u32>) -> Wording {
        let options = options(&[
            ("sourcePosition", point(from)),
            ("targetPosition", point(at)),
            ("steps", steps.map(|steps| steps.to_string())),
        ]);
        let arguments: Vec<_> = [to.code.clone()].into_iter().chain(options).collect();
        self.does(format!("Drag {} to {}", self.words, to.words), "dragTo", &arguments)
    }
}

/// One call, with what it set off in the browser.
#[derive(Clone, Default)]
pub struct Wording {
    pub words: String,
    /// The lines that lead up to the call.
    pub prelude: Vec<String>,
    /// An expression to await.
    pub call: String,
    /// Each with whether it was accepted, and the text for a prompt.
    pub dialogs: Vec<(bool, Option<String>)>,
    /// The events to wait for, each with the variable that it goes in.
    pub events: Vec<(&'static str, String)>,
    /// An expression to await at the end.
    pub sequel: Option<String>,
}

impl Wording {
    pub fn new(words: impl Into<String>, call: impl Into<String>) -> Self {
        Self { words: words.into(), call: call.into(), ..Self::default() }
    }

    pub fn goto(page: &str, address: &str) -> Self {
        Self::new(format!("Open {address}"), format!("{page}.goto({})", text(address)))
    }

    pub fn key(page: &str, key: &str) -> Self {
        Self::new(format!("Press {key}"), format!("{page}.keyboard.press({})", text(key)))
    }

    /// Several calls, of which the last is the step's own.
    pub fn series(words: String, mut calls: Vec<String>) -> Self {
        let call = calls.pop().unwrap_or_default();
        Self { prelude: calls.iter().map(|call| format!("await {call};")).collect(), ..Self::new(words, call) }
    }

    /// In place of a login that was wrong.
    pub(super) fn log_in_first(&mut self, login: &Credentials, secret: &str) {
        const CALL: &str = "await context.setHTTPCredentials";
        self.prelude.retain(|line| !line.starts_with(CALL));
        let fields = [
            ("username", Some(text(&login.username))),
            ("password", Some(format!("process.env.{secret}"))),
            ("origin", login.origin.as_deref().map(text)),
        ];
        self.prelude.insert(0, format!("{CALL}({});", options(&fields).unwrap_or_default()));
    }

    pub fn is_plain(&self) -> bool {
        self.dialogs.is_empty() && self.events.is_empty()
    }

    pub fn description(&self) -> String {
        let dialog = self
            .dialogs
            .first()
            .map(|(accepted, _)| if *accepted { " and accept the dialog" } else { " and dismiss the dialog" });
        let events = self.events.iter().map(|(event, _)| match *event {
            "popup" | "page" => ", which opens a tab",
            "download" => ", which downloads a file",
            _ => "",
        });
        [self.words.as_str()].into_iter().chain(dialog).chain(events).collect()
    }

    /// `page` is the variable of the tab that it acts on.
    pub fn code(&self, page: &str) -> String {
        // Listeners that are added together would all hear the first dialog, so each adds the next.
        let listener = self.dialogs.iter().rev().fold(None, |next: Option<String>, (accepted, answer)| {
            let answer = answer.as_deref().map(text).unwrap_or_default();
            let reply = if *accepted { format!("dialog.accept({answer})") } else { "dialog.dismiss()".to_owned() };
            let body = next
                .map_or_else(|| reply.clone(), |next| format!("{{\n  {}\n  {reply};\n}}", next.replace('\n', "\n  ")));
            Some(format!("{page}.once('dialog', dialog => {body});"))
        });
        let source = |event: &str| if event == "page" { "context" } else { page };
        let waits = self
            .events
            .iter()
            .map(|(event, name)| format!("const {name}Promise = {}.waitForEvent('{event}');", source(event)));
        let results = self.events.iter().map(|(_, name)| format!("const {name} = await {name}Promise;"));
        let awaited = |call: &String| format!("await {call};");
        let lines = listener
            .into_iter()
            .chain(waits)
            .chain(self.prelude.iter().cloned())
            .chain([awaited(&self.call)])
            .chain(results)
            .chain(self.sequel.iter().map(awaited));
        lines.collect::<Vec<_>>().join("\n")
    }
}
