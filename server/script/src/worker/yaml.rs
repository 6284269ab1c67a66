//! Reads the YAML of an aria snapshot, in which every scalar is text or null.

use granit_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 100;
const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

/// Gives none for what is malformed or has anchors, tags or a repeated key. The runtime reads those.
pub fn parse(text: &str) -> Option<Value> {
    let mut events = Parser::new_from_str(text).map(|event| event.ok().map(|(event, _)| event));
    let mut next = || events.next().flatten();
    let (Event::StreamStart { .. }, Event::DocumentStart { .. }) = (next()?, next()?) else { return None };
    let value = read(next()?, &mut next, 0)?;
    matches!((next()?, next()?), (Event::DocumentEnd { .. }, Event::StreamEnd { .. })).then_some(value)
}

fn read<'a>(first: Event<'a>, next: &mut impl FnMut() -> Option<Event<'a>>, depth: usize) -> Option<Value> {
    match first {
        Event::Scalar { value, style: ScalarStyle::Plain { .. }, anchor_id: 0, tag: None, .. }
            if NULLS.contains(&&*value) =>
        {
            Some(Value::Null)
        }
        Event::Scalar { value, anchor_id: 0, tag: None, .. } => Some(value.into()),
        Event::SequenceStart { anchor_id: 0, tag: None, .. } if depth < MAX_DEPTH => {
            let mut items = Vec::new();
            loop {
                match next()? {
                    Event::SequenceEnd { .. } => return Some(items.into()),
                    event => items.push(read(event, next, depth + 1)?),
                }
            }
        }
        Event::MappingStart { anchor_id: 0, tag: None, .. } if depth < MAX_DEPTH => {
            let mut fields = Map::new();
            loop {
                let key = match next()? {
                    Event::MappingEnd { .. } => return Some(fields.into()),
                    Event::Scalar { value, anchor_id: 0, tag: None, .. } => value.into_owned(),
                    _ => return None,
                };
                if fields.insert(key, read(next()?, next, depth + 1)?).is_some() {
                    return None;
                }
            }
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::parse;
    use serde_json::json;

    #[test]
    fn scalars_stay_as_they_were_written() {
        let text = "- list: # note\n  - cell: 007\n  - a:\n  - b: '~'\n  - 'x: \"y\"'\n";
        assert_eq!(
            parse(text),
            Some(json!([{ "list": [{ "cell": "007" }, { "a": null }, { "b": "~" }, "x: \"y\""] }]))
        );
    }

    #[test]
    fn what_is_unusual_is_left_alone() {
        let deep = "[".repeat(200) + &"]".repeat(200);
        for text in ["- a: b: c", "- &x a", "- !!str a", "a: 1\na: 2", "a\n---\nb", "", &deep] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
