//! The regular expressions that choose files and tests, from the command line or a config.

#[derive(Debug, Clone)]
pub struct Pattern {
    written: String,
    matcher: Matcher,
}

#[derive(Debug, Clone)]
enum Matcher {
    Rust(regex::Regex),
    JavaScript(Box<regress::Regex>),
}

#[derive(Debug, thiserror::Error)]
#[error("{written} is not a regular expression: {cause}")]
pub struct BadPattern {
    written: String,
    pub(super) cause: String,
}

/// The source and the flags of `/source/flags`.
fn literal(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('/')?.rsplit_once('/')
}

impl Pattern {
    /// From the command line: it ignores case, unless it is written as `/source/` with no `i` after it.
    pub fn typed(text: &str) -> Result<Self, BadPattern> {
        let has_known_flags = |(_, flags): &(&str, &str)| flags.chars().all(|flag| "gi".contains(flag));
        let (source, flags) = literal(text).filter(has_known_flags).unwrap_or((text, "i"));
        // Rust's dialect goes first, since `\p{L}` and `(?i)` would mean something else, or nothing, in JavaScript's.
        match regex::RegexBuilder::new(source).case_insensitive(flags.contains('i')).build() {
            Ok(regex) => Ok(Self { written: text.to_owned(), matcher: Matcher::Rust(regex) }),
            Err(_) => Self::javascript(text, source, flags),
        }
    }

    /// A whole name in any case, in which `*` stands for anything.
    pub(super) fn wildcard(text: &str) -> Result<Self, BadPattern> {
        Self::typed(&format!("^{}$", text.split('*').map(regex::escape).collect::<Vec<_>>().join(".*")))
    }

    /// A `RegExp` of the config, as JavaScript prints it.
    pub(super) fn configured(text: &str) -> Result<Self, BadPattern> {
        let (source, flags) = literal(text).unwrap_or((text, ""));
        Self::javascript(text, source, flags)
    }

    fn javascript(written: &str, source: &str, flags: &str) -> Result<Self, BadPattern> {
        let written = written.to_owned();
        match regress::Regex::with_flags(source, flags) {
            Ok(regex) => Ok(Self { written, matcher: Matcher::JavaScript(Box::new(regex)) }),
            Err(error) => Err(BadPattern { written, cause: error.to_string() }),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        match &self.matcher {
            Matcher::Rust(regex) => regex.is_match(text),
            Matcher::JavaScript(regex) => regex.find(text).is_some(),
        }
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.written)
    }
}
