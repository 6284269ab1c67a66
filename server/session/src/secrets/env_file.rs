//! The environment, with the project's `.env` under it.

use crate::read_text;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Once;

pub fn environment(project: &Path) -> BTreeMap<String, String> {
    let file = read_if_there(&project.join(".env"));
    let real =
        std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    parse(&file).into_iter().chain(real).collect()
}

fn read_if_there(path: &Path) -> String {
    static WARNING: Once = Once::new();
    read_text(path).unwrap_or_else(|failure| {
        // A folder of this name is a Python environment.
        if path.is_file() {
            WARNING.call_once(|| tracing::warn!("{}. Its variables are not set.", failure.message));
        }
        String::new()
    })
}

/// As Node's dotenv reads it, so `$` is an ordinary character of a password.
fn parse(text: &str) -> Vec<(String, String)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut rest, mut pairs) = (text.as_str(), Vec::new());
    while !rest.is_empty() {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let from_line = std::mem::replace(&mut rest, after);
        let Some((name, value)) = line.split_once('=').filter(|_| !line.trim_start().starts_with('#')) else {
            continue;
        };
        let value = value.trim_start();
        let onward = &from_line[line.len() - value.len()..];
        let quote = value.chars().next().filter(|first| "\"'`".contains(*first));
        let value = match quote.and_then(|quote| Some((quote, quoted(&onward[1..], quote)?))) {
            Some((quote, (inside, after))) => {
                rest = after;
                if quote == '"' { inside.replace("\\n", "\n").replace("\\r", "\r") } else { inside.to_owned() }
            }
            None => value.split('#').next().unwrap_or_default().trim().to_owned(),
        };
        let name = name.trim();
        pairs.push((name.strip_prefix("export ").unwrap_or(name).trim().to_owned(), value));
    }
    pairs
}

/// The text up to the quote that ends its line, and the lines after that.
fn quoted(text: &str, quote: char) -> Option<(&str, &str)> {
    text.match_indices(quote).find_map(|(end, _)| {
        let (tail, after) = text[end + 1..].split_once('\n').unwrap_or((&text[end + 1..], ""));
        (tail.trim().is_empty() || tail.trim_start().starts_with('#')).then_some((&text[..end], after))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_files_as_people_write_them() {
        let text = "# note\r\nA=p$ss w0rd # why\r\n export B = \"x#y\" \nC='it's'\n\nD=\"one\ntwo\"\nE=a=b\nF=\"open";
        let expected =
            [("A", "p$ss w0rd"), ("B", "x#y"), ("C", "it's"), ("D", "one\ntwo"), ("E", "a=b"), ("F", "\"open")];
        assert_eq!(super::parse(text), expected.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }
}
