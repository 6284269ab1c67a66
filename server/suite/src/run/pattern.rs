//! The regular expressions that choose files and tests, from the command line.

#[derive(Debug, Clone)]
pub struct Pattern {
    written: String,
    /// In JavaScript's dialect, as Playwright reads it too.
    regex: Box<regress::Regex>,
}

#[derive(Debug, thiserror::Error)]
#[error("{written} is not a regular expression: {cause}")]
pub struct BadPattern {
    written: String,
    pub(super) cause: String,
}

/// It ignores case, unless it is written as `/source/` with no `i` after it.
fn source_and_flags(text: &str) -> (&str, &str) {
    let literal = text.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'));
    literal.filter(|(_, flags)| flags.chars().all(|flag| "gi".contains(flag))).unwrap_or((text, "i"))
}

impl Pattern {
    pub fn typed(text: &str) -> Result<Self, BadPattern> {
        let (written, (source, flags)) = (text.to_owned(), source_and_flags(text));
        match regress::Regex::with_flags(source, flags) {
            Ok(regex) => Ok(Self { written, regex: Box::new(regex) }),
            Err(error) => Err(BadPattern { written, cause: error.to_string() }),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.find(text).is_some()
    }

    /// For Playwright's command line.
    pub fn or_matching(&self, other: &str) -> String {
        let (source, flags) = source_and_flags(&self.written);
        format!("/(?:{source})|{other}/{flags}")
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.written)
    }
}
