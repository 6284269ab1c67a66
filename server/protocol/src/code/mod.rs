//! Prints locators and assertions as Playwright code. Every caller uses this one printer.

mod literal;

use crate::locator::{RoleQuery, Step, TextMatch, unfold};
use serde::{Deserialize, Serialize};

pub use literal::quote;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    JavaScript,
    Python,
    Java,
    CSharp,
}

/// `getByRole('button', { name: 'Save' })`: JavaScript with no `page.`, as in Playwright's messages.
pub fn describe(steps: &[Step]) -> String {
    let read = |step: &Step| match step {
        Step::Selector { selector } if selector.contains("internal:") => crate::selector::parse(selector),
        step => vec![step.clone()],
    };
    Printer { language: Language::JavaScript, page: "" }.locator(&steps.iter().flat_map(read).collect::<Vec<_>>())
}

/// The locator as it stands in a test, starting from `page`.
pub fn locator(steps: &[Step], language: Language) -> String {
    Printer::for_test(language).locator(steps)
}

/// JavaScript that starts from a tab's variable, as does each locator inside it.
pub fn locator_on(page: &str, steps: &[Step]) -> String {
    Printer { language: Language::JavaScript, page: &format!("{page}.") }.locator(steps)
}

/// An assertion on a locator. `matcher` has its JavaScript name.
pub fn assertion(steps: &[Step], matcher: &str, negated: bool, arguments: &[String], language: Language) -> String {
    let printer = Printer::for_test(language);
    let subject = printer.locator(steps);
    let arguments = arguments.iter().map(|text| quote(text, language)).collect::<Vec<_>>().join(", ");
    let not = |word| if negated { word } else { "" };
    let name = printer.name(matcher);
    match language {
        Language::JavaScript => format!("await expect({subject}){}.{name}({arguments});", not(".not")),
        Language::Python => format!("expect({subject}).{}{name}({arguments})", not("not_")),
        Language::Java => {
            let name = name.replace("toBe", "is").replace("toHave", "has").replace("toContain", "contains");
            format!("assertThat({subject}){}.{name}({arguments});", not(".not()"))
        }
        Language::CSharp => format!("await Expect({subject}){}.{name}Async({arguments});", not(".Not")),
    }
}

struct Printer<'a> {
    language: Language,
    page: &'a str,
}

/// An option's JavaScript name, with its value as code.
type Named = (&'static str, String);

impl Printer<'_> {
    fn for_test(language: Language) -> Self {
        Self { language, page: if language == Language::CSharp { "Page." } else { "page." } }
    }

    fn locator(&self, steps: &[Step]) -> String {
        let mut receiver = "Page";
        let mut links = Vec::new();
        for step in unfold(steps) {
            links.push(self.link(&step, receiver));
            let stays_a_frame = receiver == "FrameLocator" && matches!(step, Step::Nth { .. });
            receiver = if step.crosses_frames() || stays_a_frame { "FrameLocator" } else { "Locator" };
        }
        format!("{}{}", self.page, links.join("."))
    }

    fn link(&self, step: &Step, receiver: &str) -> String {
        let call = |method, argument: String| self.call(receiver, method, Some(argument), &[]);
        let filter = |option, value| self.call(receiver, "filter", None, &[(option, value)]);
        let by_text = |method, text: &TextMatch| {
            let exact = text.is_exact().then(|| ("exact", self.boolean(true)));
            self.call(receiver, method, Some(self.text(text)), exact.as_slice())
        };
        match step {
            Step::Selector { selector } => call("locator", quote(plain_selector(selector), self.language)),
            Step::Role(query) => self.role(query, receiver),
            Step::Text { r#match } => by_text("getByText", r#match),
            Step::Label { r#match } => by_text("getByLabel", r#match),
            Step::Placeholder { r#match } => by_text("getByPlaceholder", r#match),
            Step::AltText { r#match } => by_text("getByAltText", r#match),
            Step::Title { r#match } => by_text("getByTitle", r#match),
            Step::TestId { r#match, .. } => call("getByTestId", self.text(r#match)),
            Step::HasText { r#match } => self.call(receiver, "filter", None, &[self.text_option("hasText", r#match)]),
            Step::HasNotText { r#match } => {
                self.call(receiver, "filter", None, &[self.text_option("hasNotText", r#match)])
            }
            Step::Has { locator } => filter("has", self.locator(locator)),
            Step::HasNot { locator } => filter("hasNot", self.locator(locator)),
            Step::And { locator } => call("and", self.locator(locator)),
            Step::Or { locator } => call("or", self.locator(locator)),
            Step::Chain { locator } => call("locator", self.locator(locator)),
            Step::Within { locator } => call("within", self.locator(locator)),
            Step::Nth { index: 0 } => self.property("first"),
            Step::Nth { index: -1 } => self.property("last"),
            Step::Nth { index } => call("nth", index.to_string()),
            Step::Visible { visible: true } if self.language == Language::JavaScript => self.property("visible"),
            Step::Visible { visible } => filter("visible", self.boolean(*visible)),
            Step::Ref { r#ref } => call("locator", quote(&format!("aria-ref={ref}"), self.language)),
            Step::EnterFrame => self.property("contentFrame"),
            Step::AnyFrame => self.call(receiver, "frameLocator", None, &[]),
        }
    }

    fn role(&self, query: &RoleQuery, receiver: &str) -> String {
        let texts = [("name", &query.name), ("description", &query.description)];
        let exact = texts.iter().any(|(_, text)| text.as_ref().is_some_and(TextMatch::is_exact));
        let flag = |name, value: Option<bool>| value.map(|value| (name, self.boolean(value)));
        let states = [
            flag("exact", exact.then_some(true)),
            flag("checked", query.checked),
            flag("disabled", query.disabled),
            flag("selected", query.selected),
            flag("expanded", query.expanded),
            flag("includeHidden", query.include_hidden),
            query.level.map(|level| ("level", level.to_string())),
            flag("pressed", query.pressed),
        ];
        let texts = texts.map(|(name, text)| text.as_ref().map(|text| self.text_option(name, text)));
        let options: Vec<_> = texts.into_iter().chain(states).flatten().collect();
        let role = match self.language {
            Language::JavaScript | Language::Python => quote(&query.role, self.language),
            Language::Java => format!("AriaRole.{}", query.role.to_uppercase()),
            Language::CSharp => format!("AriaRole.{}", capitalise(&query.role)),
        };
        self.call(receiver, "getByRole", Some(role), &options)
    }

    fn call(&self, receiver: &str, method: &str, argument: Option<String>, options: &[Named]) -> String {
        let list = |separator: &str, each: &dyn Fn(&Named) -> String| {
            options.iter().map(each).collect::<Vec<_>>().join(separator)
        };
        let options = (!options.is_empty()).then(|| match self.language {
            Language::JavaScript => format!("{{ {} }}", list(", ", &|(name, value)| format!("{name}: {value}"))),
            Language::Python => list(", ", &|(name, value)| format!("{}={value}", self.name(name))),
            Language::Java => {
                let setters = list("", &|(name, value)| format!(".set{}({value})", capitalise(name)));
                format!("new {receiver}.{}Options(){setters}", capitalise(method))
            }
            Language::CSharp => {
                format!("new() {{ {} }}", list(", ", &|(name, value)| format!("{} = {value}", capitalise(name))))
            }
        });
        format!("{}({})", self.name(method), argument.into_iter().chain(options).collect::<Vec<_>>().join(", "))
    }

    /// A method with no arguments, which Python and C# make a property.
    fn property(&self, name: &str) -> String {
        let brackets = if matches!(self.language, Language::Python | Language::CSharp) { "" } else { "()" };
        format!("{}{brackets}", self.name(name))
    }

    fn name(&self, name: &str) -> String {
        match self.language {
            Language::JavaScript | Language::Java => name.to_owned(),
            Language::CSharp => capitalise(name),
            Language::Python if matches!(name, "and" | "or") => format!("{name}_"),
            Language::Python => name.chars().fold(String::new(), |mut snake, letter| {
                snake.extend(letter.is_uppercase().then_some('_'));
                snake.push(letter.to_ascii_lowercase());
                snake
            }),
        }
    }

    fn boolean(&self, value: bool) -> String {
        if self.language == Language::Python { capitalise(&value.to_string()) } else { value.to_string() }
    }

    fn text(&self, text: &TextMatch) -> String {
        match text {
            TextMatch::Text { text, .. } => quote(text, self.language),
            TextMatch::Pattern { regex, flags } => literal::pattern(regex, flags, self.language),
        }
    }

    fn text_option(&self, name: &'static str, text: &TextMatch) -> Named {
        let takes_regex = self.language == Language::CSharp && matches!(text, TextMatch::Pattern { .. });
        let name = match name {
            "name" if takes_regex => "nameRegex",
            "description" if takes_regex => "descriptionRegex",
            "hasText" if takes_regex => "hasTextRegex",
            "hasNotText" if takes_regex => "hasNotTextRegex",
            name => name,
        };
        (name, self.text(text))
    }
}

/// Drops an engine's name where it goes without saying.
fn plain_selector(selector: &str) -> &str {
    let xpath = selector.strip_prefix("xpath=").filter(|path| path.starts_with("//") || path.starts_with(".."));
    xpath.or(selector.strip_prefix("css=")).unwrap_or(selector)
}

fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::{Language, locator, quote};
    use crate::selector;

    #[test]
    fn a_locator_is_printed_in_each_language() {
        let steps =
            selector::parse(r#"iframe >> internal:control=enter-frame >> internal:role=button[name="Pay"s] >> nth=0"#);
        for (language, code) in [
            (
                Language::JavaScript,
                "page.locator('iframe').contentFrame().getByRole('button', { name: 'Pay', exact: true }).first()",
            ),
            (
                Language::Python,
                r#"page.locator("iframe").content_frame.get_by_role("button", name="Pay", exact=True).first"#,
            ),
        ] {
            assert_eq!(locator(&steps, language), code);
        }
    }

    #[test]
    fn filters_and_patterns_are_printed_as_they_are_written() {
        for (written, code) in [
            (r#"li >> internal:has-text="Ada"i"#, "page.locator('li').filter({ hasText: 'Ada' })"),
            ("internal:text=/^a.b$/i", "page.getByText(/^a.b$/i)"),
            (r#"li >> internal:has="b" >> nth=-1"#, "page.locator('li').filter({ has: page.locator('b') }).last()"),
        ] {
            assert_eq!(locator(&selector::parse(written), Language::JavaScript), code);
        }
    }

    #[test]
    fn text_cannot_end_its_literal() {
        assert_eq!(quote("a'); b\n\\", Language::JavaScript), r"'a\'); b\n\\'");
        assert_eq!(quote("a\"); b\n", Language::Python), r#""a\"); b\n""#);
    }
}
