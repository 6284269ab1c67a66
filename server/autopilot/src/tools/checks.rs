//! The tools that wait for something or assert it. Each that holds becomes an assertion of the test.

use super::target::{in_frame, look_for, matches, visible};
use super::{Condition, Reply, Target, Toolbox};
use crate::invalid;
use footlight_driver::{Expectation, Page};
use footlight_protocol::code::{Language, describe, locator_on, quote};
use footlight_protocol::locator::{RoleQuery, Step, TextMatch};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, Wording, clipped_to, one_line};

fn literal(text: &str) -> String {
    quote(text, Language::JavaScript)
}

/// The source of a regular expression for this text, where it is no part of a longer number.
fn pattern(text: &str) -> String {
    let escape = |it: char| match it {
        _ if it.is_control() || matches!(it, '\u{2028}' | '\u{2029}') => format!("\\u{:04x}", u32::from(it)),
        _ if "\\^$.*+?()[]{}|/".contains(it) => format!("\\{it}"),
        _ => it.to_string(),
    };
    let before = if text.starts_with(is_digit) { r"(?<!\d)(?<!\d[.,])" } else { "" };
    let after = if text.ends_with(is_digit) { r"(?![.,]?\d)" } else { "" };
    format!("{before}{}{after}", text.chars().map(escape).collect::<String>())
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// As a part, "Total: 5" would be found in "Total: 50".
fn has_number_at_edge(text: &str) -> bool {
    text.starts_with(is_digit) || text.ends_with(is_digit)
}

/// As `pattern` matches.
fn contains(whole: &str, text: &str) -> bool {
    whole.match_indices(text).any(|(start, _)| {
        let (before, after) = (&whole[..start], &whole[start + text.len()..]);
        let goes_on = text.ends_with(is_digit) && after.strip_prefix(['.', ',']).unwrap_or(after).starts_with(is_digit);
        let follows =
            text.starts_with(is_digit) && before.strip_suffix(['.', ',']).unwrap_or(before).ends_with(is_digit);
        !goes_on && !follows
    })
}

fn text_pattern(text: &str) -> String {
    pattern(&one_line(text)).replace(' ', r"\s+")
}

fn plural(noun: &str, count: usize) -> String {
    match count {
        1 => noun.to_owned(),
        _ if noun.ends_with(['x', 'h']) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

fn failed(message: String) -> Failure {
    Failure::new(ErrorCode::AssertionFailed, message)
}

impl Toolbox {
    /// `verb` starts its words, as in `Check that`.
    pub(super) async fn assert(
        &mut self,
        verb: &str,
        that: Condition,
        target: &Target,
        expected: Option<&str>,
    ) -> Result<Reply> {
        let page = self.free_page().await?;
        let expected = expected.map(|text| self.with_secrets(text)).transpose()?;
        let needed = || {
            expected.clone().filter(|text| !text.is_empty()).ok_or_else(|| invalid("Give the text that is expected."))
        };
        let (words, call) = match that {
            Condition::Count => {
                let count = needed()?.trim().parse().map_err(|_| invalid("Give the number that is expected."))?;
                let within = Target { r#ref: target.r#ref.clone(), ..Target::default() };
                return self.assert_count(&within, &Target { r#ref: None, ..target.clone() }, count).await;
            }
            Condition::Url | Condition::Title => self.check_page(&page, that, &needed()?).await?,
            Condition::Text | Condition::Visible | Condition::Hidden if !target.is_given() => {
                self.check_shown(
                    &page,
                    &Target { text: Some(needed()?), ..Target::default() },
                    that != Condition::Hidden,
                )
                .await?
            }
            Condition::Visible | Condition::Hidden if target.r#ref.is_none() => {
                self.check_named(&page, target, that).await?
            }
            Condition::Text => self.check_element(target, that, Some(needed()?)).await?,
            Condition::Value => {
                self.check_element(
                    target,
                    that,
                    Some(expected.ok_or_else(|| invalid("Give the value that is expected."))?),
                )
                .await?
            }
            _ => self.check_element(target, that, None).await?,
        };
        let variable = self.script.variable(&page);
        self.script.add(self.step, &variable, Wording::new(format!("{verb} {words}"), call));
        Ok(Reply::of("It holds."))
    }

    /// Counts what is shown. A table's rows do not include its header.
    pub(super) async fn assert_count(&mut self, within: &Target, of: &Target, count: usize) -> Result<Reply> {
        let page = self.free_page().await?;
        if !of.is_given() {
            return Err(invalid("Say what to count, by role and name, text or selector. A ref is where to count it."));
        }
        let own = of.steps(&page.context().options().test_id_attribute, false)?;
        if of.has_own_role()
            || (matches(&page, &own).await?.is_empty() && !self.listed(&page, of, true).await?.is_empty())
        {
            return Err(invalid(
                "Playwright does not know these by that role and name. Count them by text or selector.",
            ));
        }
        let what = describe(&own);
        let own = match &own[..] {
            [Step::Role(RoleQuery { role, .. })] if role == "row" => {
                let header = Step::Role(RoleQuery { role: "columnheader".to_owned(), ..RoleQuery::default() });
                [own, vec![Step::HasNot { locator: vec![header] }]].concat()
            }
            [Step::Role(_)] => own,
            _ => visible(&own),
        };
        let (way, place) = if within.is_given() {
            let found = self.find(within, "toBeAttached").await?;
            (found.locator, found.subject.words)
        } else {
            let frame = matches(&page, &own).await?.into_iter().next().map_or_else(|| page.main_frame(), |(it, _)| it);
            (frame.way(&self.session.preferences(&page)).await?, "the page".to_owned())
        };
        let steps = [way, own].concat();
        let expectation =
            Expectation { matcher: "toHaveCount".to_owned(), expected: Some(count.into()), ..Expectation::default() };
        let result = in_frame(&page.main_frame(), &steps).expect(expectation, &self.looking()).await?;
        let what =
            of.role.as_ref().filter(|_| of.name.is_none()).map_or(format!("of {what}"), |role| plural(role, count));
        if !result.pass {
            let received = result.received.map(|count| format!(" It has {count}.")).unwrap_or_default();
            return Err(failed(format!("It is not so that {place} has {count} {what}.{received}")));
        }
        let variable = self.script.variable(&page);
        let call = format!("expect({}).toHaveCount({count})", locator_on(&variable, &steps).replace('\n', " "));
        self.script.add(self.step, &variable, Wording::new(format!("Check that {place} has {count} {what}"), call));
        Ok(Reply::of("It holds."))
    }

    async fn check_page(&mut self, page: &Page, that: Condition, expected: &str) -> Result<(String, String)> {
        let (noun, matcher) = if that == Condition::Url { ("address", "toHaveURL") } else { ("title", "toHaveTitle") };
        let read = || async {
            if that == Condition::Url { page.url() } else { page.main_frame().title().await.unwrap_or_default() }
        };
        let Some(now) =
            self.poll(page, || async { Ok(Some(read().await).filter(|now| contains(now, expected))) }).await?
        else {
            return Err(failed(format!(
                "The {noun} does not contain {expected:?}. It is {:?}.",
                clipped_to(&read().await, 200)
            )));
        };
        let whole = if that == Condition::Url { self.script.address(&now) } else { now.clone() };
        let (relation, argument) = if whole == expected || now == expected {
            ("is", literal(&whole))
        } else {
            ("contains", format!("/{}/", pattern(expected)))
        };
        Ok((
            format!("the {noun} {relation} \"{expected}\""),
            format!("expect({}).{matcher}({argument})", self.script.variable(page)),
        ))
    }

    /// What only the outline knows by this role and name is not absent because Playwright finds none.
    async fn check_named(&mut self, page: &Page, target: &Target, that: Condition) -> Result<(String, String)> {
        let steps = target.steps(&page.context().options().test_id_attribute, false)?;
        if matches(page, &visible(&steps)).await?.is_empty()
            && let Some(element) = self.listed(page, target, true).await?.first()
        {
            return self.check_element(&self.target_of(element), that, None).await;
        }
        if !target.has_own_role() {
            return self.check_shown(page, target, that == Condition::Visible).await;
        }
        let text = target.name.clone().or(target.text.clone()).ok_or_else(|| invalid("Give its name, or its ref."))?;
        self.check_shown(page, &Target { text: Some(text), ..Target::default() }, that == Condition::Visible).await
    }

    /// Any visible match will do, in any frame. For `hidden`, there must be none.
    async fn check_shown(&mut self, page: &Page, target: &Target, is_wanted: bool) -> Result<(String, String)> {
        let mut steps = target.steps(&page.context().options().test_id_attribute, false)?;
        let text = target.text.as_ref().filter(|_| target.role.is_none());
        let number = text.filter(|text| has_number_at_edge(text) && matches!(steps[..], [Step::Text { .. }]));
        if let Some(text) = number {
            steps =
                vec![Step::Text { r#match: TextMatch::Pattern { regex: text_pattern(text), flags: "i".to_owned() } }];
        }
        let shown = visible(&steps);
        let look = || async {
            Ok(Some(look_for(page, &shown, is_wanted).await?).filter(|found| found.is_empty() != is_wanted))
        };
        let what = text.map_or_else(|| describe(&steps), |text| format!("the text \"{}\"", clipped_to(text, 60)));
        let Some(found) = self.poll(page, look).await? else {
            let failure =
                failed(format!("The page {} {what}.", if is_wanted { "does not show" } else { "still shows" }));
            return Err(if is_wanted { self.explained(failure, page, &steps, "toBeVisible").await } else { failure });
        };
        // The whole text reads better than a pattern, where it says the same.
        if let Some(text) = number.filter(|_| is_wanted) {
            let exact = vec![Step::Text { r#match: TextMatch::Text { text: text.clone(), exact: true } }];
            if matches(page, &visible(&exact)).await?.first().map(|(it, _)| it.id())
                == found.first().map(|(it, _)| it.id())
            {
                steps = exact;
            }
        }
        let frame = found.first().map_or_else(|| page.main_frame(), |(frame, _)| frame.clone());
        let is_alone =
            matches(page, &steps).await?.iter().all(|(other, count)| other.id() != frame.id() || *count == 1);
        let own = if is_alone { steps } else { [visible(&steps), vec![Step::Nth { index: 0 }]].concat() };
        let way = frame.way(&self.session.preferences(page)).await?;
        let locator = locator_on(&self.script.variable(page), &[way, own].concat());
        let (state, matcher) = if is_wanted { ("shown", "toBeVisible") } else { ("not shown", "toBeHidden") };
        Ok((format!("{what} is {state}"), format!("expect({locator}).{matcher}()")))
    }

    async fn check_element(
        &mut self,
        target: &Target,
        that: Condition,
        expected: Option<String>,
    ) -> Result<(String, String)> {
        let found = self.find(target, "toBeAttached").await?;
        let is_field = matches!(found.role.as_str(), "textbox" | "searchbox" | "spinbutton" | "input");
        let (matcher, not, relation) = match that {
            Condition::Text if !is_field => ("toContainText", false, "has the text"),
            Condition::Text | Condition::Value => ("toHaveValue", false, "has the value"),
            Condition::Hidden => ("toBeHidden", false, "is not shown"),
            Condition::Checked => ("toBeChecked", false, "is checked"),
            Condition::Unchecked => ("toBeChecked", true, "is not checked"),
            Condition::Enabled => ("toBeEnabled", false, "is enabled"),
            Condition::Disabled => ("toBeDisabled", false, "is disabled"),
            _ => ("toBeVisible", false, "is shown"),
        };
        let shown = expected
            .as_ref()
            .map(|text| format!(" \"{}\"", clipped_to(&self.session.secrets().mask().words(text), 60)))
            .unwrap_or_default();
        let words = format!("{} {relation}{shown}", found.subject.words);
        let regex =
            expected.as_deref().filter(|text| matcher == "toContainText" && has_number_at_edge(text)).map(text_pattern);
        let call = format!(
            "expect({}){}.{matcher}({})",
            found.subject.code,
            if not { ".not" } else { "" },
            regex.as_ref().map(|regex| format!("/{regex}/")).or(expected.as_deref().map(literal)).unwrap_or_default()
        );
        let expected =
            regex.map(|regex| serde_json::json!({ "regex": regex, "flags": "" })).or(expected.map(Into::into));
        // It is the test's locator that is judged, so that what holds here holds there.
        let locator = in_frame(&found.element.frame().page().main_frame(), &found.locator);
        let result = locator
            .expect(
                Expectation { matcher: matcher.to_owned(), not, expected, ..Expectation::default() },
                &self.looking(),
            )
            .await?;
        let received = result
            .received
            .map(|value| format!(" It has {}.", clipped_to(&value.to_string(), 200)))
            .or(result.error.map(|error| format!(" {error}")));
        if result.pass {
            Ok((words, call))
        } else {
            Err(failed(format!("It is not so that {words}.{}", received.unwrap_or_default())))
        }
    }
}
