//! What a traced call asked for, from the params of Playwright's protocol. Our own calls say it in our own form.

use crate::Call;
use footlight_driver::{Awaited, AwaitedKind, Expectation, OptionQuery};
use footlight_protocol::code::{self, Language, quote};
use footlight_protocol::locator::Step;
use footlight_protocol::selector;
use serde_json::{Value, json};

const INPUTS: &str = "check click dblclick dispatchEvent dragAndDrop fill goBack goForward goto hover press reload \
    pressSequentially selectOption setChecked setContent setInputFiles tap type uncheck";
/// The params that stand as a call's argument.
const ARGUMENTS: [&str; 5] = ["url", "value", "text", "key", "name"];

fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

fn printed(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text, Language::JavaScript),
        Value::Array(items) => format!("[{}]", items.iter().map(printed).collect::<Vec<_>>().join(", ")),
        _ => match value["regex"].as_str() {
            Some(source) => format!("/{source}/{}", value["flags"].as_str().unwrap_or_default()),
            None => value.to_string(),
        },
    }
}

impl Call {
    fn param(&self, name: &str) -> Option<&str> {
        self.params[name].as_str()
    }

    /// Whether it does what a person could, or navigates.
    pub fn is_input(&self) -> bool {
        INPUTS.split_whitespace().any(|name| name == self.method)
            || ["keyboard", "mouse", "touchscreen"].iter().any(|device| self.method.starts_with(device))
    }

    /// Empty for a call on the page itself.
    pub fn steps(&self) -> Vec<Step> {
        let selector = self.param("selector").or(self.param("source")).filter(|selector| *selector != ":root");
        selector.map(selector::parse).unwrap_or_default()
    }

    fn expected_texts(&self) -> Vec<Value> {
        let text = |it: &Value| match it["regexSource"].as_str() {
            Some(regex) => json!({ "regex": regex, "flags": it["regexFlags"].as_str().unwrap_or_default() }),
            None => it["string"].clone(),
        };
        self.params["expectedText"].as_array().into_iter().flatten().map(text).collect()
    }

    /// The method or the matcher, under its JavaScript name.
    pub fn method_name(&self) -> String {
        let Some(expression) = self.param("expression").filter(|_| self.method == "expect") else {
            return match (self.method.as_str(), self.event()) {
                (_, Some(event @ ("request" | "response"))) => format!("waitFor{}", capitalized(event)),
                (_, Some(_)) if self.awaited().is_some() => "waitForURL".to_owned(),
                (_, Some(_)) => "waitForEvent".to_owned(),
                ("waitForSelector", _) => "waitFor".to_owned(),
                ("dragAndDrop", _) => "dragTo".to_owned(),
                ("queryCount", _) => "count".to_owned(),
                (method, _) => match ["keyboard", "mouse"].iter().find_map(|it| Some((it, method.strip_prefix(it)?))) {
                    Some((device, rest)) => {
                        format!("{device}.{}", rest.to_lowercase()).replace("inserttext", "insertText")
                    }
                    None => method.trim_end_matches("Expression").to_owned(),
                },
            };
        };
        match expression.trim_end_matches(".array").trim_end_matches(".value") {
            "to.have.text" if self.params["expectedText"][0]["matchSubstring"] == true => "toContainText",
            "to.have" => "toHaveValue",
            "to.have.url" => "toHaveURL",
            "to.have.css" => "toHaveCSS",
            "to.have.property" => "toHaveJSProperty",
            "to.be.detached" => "toBeAttached",
            "to.be.readonly" => "toBeEditable",
            "to.be.unchecked" => "toBeChecked",
            "to.match.aria" => "toMatchAriaSnapshot",
            words => return words.split('.').map(capitalized).collect::<String>().replacen("To", "to", 1),
        }
        .to_owned()
    }

    fn event(&self) -> Option<&str> {
        let is_wait = matches!(self.method.as_str(), "waitForEventInfo" | "__waitInfo__");
        is_wait.then(|| self.param("event").or(self.params["info"]["event"].as_str()).unwrap_or_default())
    }

    /// `None` if it is no assertion, or one whose params cannot be told.
    pub fn expectation(&self) -> Option<Expectation> {
        if let Some(own) = self.params.get("expectation") {
            return serde_json::from_value(own.clone()).ok();
        }
        let (expression, matcher) = (self.param("expression").filter(|_| self.method == "expect")?, self.method_name());
        if ["toHaveURL", "toHaveJSProperty", "toMatchAriaSnapshot"].contains(&matcher.as_str()) {
            return None;
        }
        let mut texts = self.expected_texts();
        let expected = match matcher.as_str() {
            "toHaveCount" => Some(self.params["expectedNumber"].clone()),
            _ if expression.ends_with(".array") || matcher == "toHaveValues" => Some(texts.into()),
            _ => texts.pop(),
        };
        let mut state = self.params["expectedValue"]["value"]["o"].as_array().into_iter().flatten();
        let is_opposite = ["to.be.detached", "to.be.readonly", "to.be.unchecked"].contains(&expression)
            || state.any(|field| field["k"] == "checked" && field["v"]["b"] == false);
        Some(Expectation {
            not: self.params["isNot"] == true,
            property: self.param("expressionArg").map(str::to_owned),
            ignore_case: self.params["expectedText"][0]["ignoreCase"].as_bool(),
            use_inner_text: self.params["useInnerText"].as_bool(),
            state: is_opposite.then_some(false),
            matcher,
            expected,
            ..Expectation::default()
        })
    }

    pub fn wants_absence(&self) -> bool {
        matches!(self.param("state"), Some("hidden" | "detached"))
            || self.param("expression") == Some("to.be.hidden")
            || self.expectation().is_some_and(|expectation| expectation.is_negative())
    }

    pub fn options(&self) -> Option<Vec<OptionQuery>> {
        serde_json::from_value(self.params.get("options").filter(|_| self.method == "selectOption")?.clone()).ok()
    }

    /// A client that waits by itself tells what for only in its log.
    pub fn awaited(&self) -> Option<Awaited> {
        if let Some(own) = self.params.get("awaited") {
            return serde_json::from_value(own.clone()).ok();
        }
        if self.param("expression") == Some("to.have.url") {
            let expected = self.expected_texts().pop()?;
            let pattern = expected["regex"].as_str().or(expected.as_str()).map(str::to_owned);
            return Some(Awaited { kind: AwaitedKind::Url, pattern, is_regex: expected.is_object() });
        }
        let after = |start: &str| self.log.iter().find_map(|line| line.trim().strip_prefix(start));
        let (kind, text) = match self.event()? {
            "request" => (AwaitedKind::Request, after("waiting for request ")),
            "response" => (AwaitedKind::Response, after("waiting for response ")),
            _ => (AwaitedKind::Url, after("waiting for navigation")?.strip_prefix(" to ")),
        };
        let text = text.map(|text| text.rsplit_once(" until \"").map_or(text, |(pattern, _)| pattern));
        let regex = text.and_then(|text| Some(text.strip_prefix('/')?.rsplit_once('/')?.0));
        let pattern = regex.or_else(|| text?.strip_prefix('"')?.strip_suffix('"')).map(str::to_owned);
        Some(Awaited { kind, pattern, is_regex: regex.is_some() })
    }

    /// As JavaScript, on these steps in place of its own.
    pub fn code_on(&self, steps: &[Step]) -> String {
        let subject = match steps {
            [] if self.is_on_context => "context".to_owned(),
            [] => "page".to_owned(),
            _ => code::locator(steps, Language::JavaScript),
        };
        let method = self.method_name();
        let mut arguments = Vec::new();
        if let Some(Awaited { pattern: Some(pattern), is_regex, .. }) = self.awaited() {
            arguments.push(printed(&if is_regex { json!({ "regex": pattern }) } else { pattern.into() }));
        } else if let Some(Expectation { property, expected, .. }) = self.expectation() {
            arguments.extend(property.map(Value::from).iter().chain(&expected).map(printed));
        } else if let Some(options) = self.options() {
            let name = |it: OptionQuery| it.value_or_label.or(it.label).or(it.value).map(Value::from);
            let names: Vec<_> = options.into_iter().filter_map(name).collect();
            arguments.push(printed(&if let [only] = names.as_slice() { only.clone() } else { names.into() }));
        } else if let Some(target) = self.param("target") {
            arguments.push(code::locator(&selector::parse(target), Language::JavaScript));
        } else {
            let event = self.event().filter(|_| method == "waitForEvent");
            let argument = ARGUMENTS.iter().find_map(|name| self.param(name)).or(event);
            arguments.extend(argument.map(|text| quote(text, Language::JavaScript)));
        }
        let arguments = arguments.join(", ");
        if self.method != "expect" {
            return format!("{subject}.{method}({arguments})");
        }
        let is_negative = self.expectation().map_or(self.params["isNot"] == true, |it| it.is_negative());
        format!("expect({subject}).{}{method}({arguments})", if is_negative { "not." } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_reads_as_the_code_that_made_it() {
        let expect =
            |expression: &str, text: Value| json!({ "selector": "#a", "expression": expression, "expectedText": text });
        for (method, params, code) in [
            (
                "fill",
                json!({ "selector": "internal:label=\"Name\"i", "value": "A'" }),
                r"page.getByLabel('Name').fill('A\'')",
            ),
            ("keyboardPress", json!({ "key": "Enter" }), "page.keyboard.press('Enter')"),
            ("__waitInfo__", json!({ "event": "response" }), r"page.waitForResponse(/a\/b/)"),
            (
                "expect",
                expect("to.have.value", json!([{ "string": "1" }])),
                "expect(page.locator('#a')).toHaveValue('1')",
            ),
            ("expect", expect("to.be.unchecked", Value::Null), "expect(page.locator('#a')).not.toBeChecked()"),
            (
                "expect",
                expect("to.contain.text.array", json!([{ "regexSource": "a", "regexFlags": "i" }])),
                "expect(page.locator('#a')).toContainText([/a/i])",
            ),
        ] {
            let log = vec![r"waiting for response /a\/b/".to_owned()];
            let call = Call { method: method.to_owned(), params, log, ..Call::default() };
            assert_eq!(call.code_on(&call.steps()), code);
        }
    }
}
