//! A snapshot's markup, worked on as the JSON text that it is, so that no depth of nesting needs a stack.
//!
//! A node is a string, or `[tag, attributes?, ...children]`. `[[n, i]]` stands for node `i` of the snapshot `n` before,
//! whose own nodes are counted as each ends.

use crate::{Error, Result};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

/// References can double a snapshot's size at each turn.
const MAX_SIZE: usize = 128 << 20;

struct Reference {
    place: Range<usize>,
    back: usize,
    node: usize,
}

struct Markup {
    text: String,
    nodes: Vec<Range<usize>>,
    references: Vec<Reference>,
}

/// Where the string that starts here ends.
fn string_end(text: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    loop {
        match text.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

impl Markup {
    fn scan(text: String) -> Option<Self> {
        let (mut nodes, mut references, mut open) = (Vec::new(), Vec::new(), Vec::new());
        let (bytes, mut at) = (text.as_bytes(), 0);
        let (mut is_tag_next, mut in_attributes) = (false, false);
        while let Some(byte) = bytes.get(at) {
            let mut end = at + 1;
            match byte {
                b'"' => {
                    end = string_end(bytes, at)?;
                    if !std::mem::take(&mut is_tag_next) && !in_attributes {
                        nodes.push(at..end);
                    }
                }
                b'[' if text[end..].trim_start().starts_with('[') => {
                    let mut values = serde_json::Deserializer::from_str(&text[at..]).into_iter::<[(usize, usize); 1]>();
                    let [(back, node)] = values.next()?.ok()?;
                    end = at + values.byte_offset();
                    references.push(Reference { place: at..end, back, node });
                }
                b'[' => {
                    open.push(at);
                    is_tag_next = true;
                }
                b']' => nodes.push(open.pop()?..end),
                b'{' | b'}' => in_attributes = *byte == b'{',
                _ => {}
            }
            at = end;
        }
        Some(Self { text, nodes, references })
    }
}

/// The markup of a frame's snapshot `index`, with no reference left in it. `load` gives that of any of them.
pub fn resolve(index: usize, load: impl Fn(usize) -> Result<String>) -> Result<String> {
    let mut loaded = HashMap::new();
    let mut resolved = String::new();
    // Each is a snapshot, and a node of it or else what is left of a range.
    let mut pending: Vec<(usize, std::result::Result<usize, Range<usize>>)> = vec![(index, Err(0..usize::MAX))];
    while let Some((index, part)) = pending.pop() {
        let markup = match loaded.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Markup::scan(load(index)?).ok_or(Error::BadSnapshot)?),
        };
        let range = match part {
            Ok(node) => markup.nodes.get(node).cloned().ok_or(Error::BadSnapshot)?,
            Err(rest) => rest.start..rest.end.min(markup.text.len()),
        };
        let next = markup.references.partition_point(|reference| reference.place.start < range.start);
        match markup.references.get(next).filter(|reference| reference.place.end <= range.end) {
            None => resolved.push_str(&markup.text[range]),
            Some(Reference { place, back, node }) => {
                resolved.push_str(&markup.text[range.start..place.start]);
                pending.push((index, Err(place.end..range.end)));
                // A sheet that two shadow roots adopt is a reference within one snapshot, to a node that has ended.
                let is_earlier = *back > 0 || markup.nodes.get(*node).is_some_and(|it| it.end <= place.start);
                pending.push((index.checked_sub(*back).filter(|_| is_earlier).ok_or(Error::BadSnapshot)?, Ok(*node)));
            }
        }
        if resolved.len() > MAX_SIZE {
            return Err(Error::TooLarge("a snapshot", MAX_SIZE as u64 >> 20));
        }
    }
    Ok(resolved)
}

/// The values of the attribute of this name, wherever it stands.
pub fn attribute_values(markup: &str, name: &str) -> Vec<String> {
    let key = format!("\"{name}\":");
    let value =
        |(at, _): (usize, &str)| serde_json::Deserializer::from_str(&markup[at + key.len()..]).into_iter().next()?.ok();
    markup.match_indices(&key).filter_map(value).collect()
}

/// The texts of a resolved snapshot, without its style sheets.
pub fn texts(markup: String) -> Vec<String> {
    let Some(Markup { text, nodes, .. }) = Markup::scan(markup) else { return Vec::new() };
    let is_style = |node: &Range<usize>| text[node.clone()].starts_with("[\"STYLE\"");
    let shown = nodes.iter().enumerate().filter(|(index, _)| !nodes.get(index + 1).is_some_and(is_style));
    let texts = shown.filter(|(_, node)| text[node.start..].starts_with('"'));
    texts.filter_map(|(_, node)| serde_json::from_str(&text[node.clone()]).ok()).collect()
}

/// Changes the texts and the attributes' values of markup, and neither its tags nor its references.
pub fn map_strings(markup: &str, change: impl Fn(&str) -> String) -> String {
    let (mut changed, mut rest) = (String::new(), markup);
    while let Some((start, end)) = rest.find('"').and_then(|start| Some((start, string_end(rest.as_bytes(), start)?))) {
        let is_name = rest[..start].ends_with('[') || rest[end..].starts_with(':');
        let value = serde_json::from_str::<String>(&rest[start..end]).ok().filter(|_| !is_name);
        match value.and_then(|value| Some(change(&value)).filter(|new| *new != value)) {
            Some(new) => changed.extend([&rest[..start], &serde_json::Value::from(new).to_string()]),
            None => changed.push_str(&rest[..end]),
        }
        rest = &rest[end..];
    }
    changed + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_of(snapshots: &[&str]) -> Result<String> {
        resolve(snapshots.len() - 1, |index| Ok(snapshots[index].to_owned()))
    }

    #[test]
    fn references_are_followed_through_earlier_snapshots() {
        let first = r#"["UL",{"a":"[[1,0]]"},["LI",{},"one \"]"],["HR"]]"#;
        let second = r#"["UL",{},[[1,2]],["LI",{},[[1,0]],"two"]]"#;
        assert_eq!(last_of(&[first, second, "[[1,2]]"]).unwrap(), r#"["UL",{},["HR"],["LI",{},"one \"]","two"]]"#);
    }

    #[test]
    fn a_node_may_stand_twice_in_one_snapshot() {
        assert_eq!(last_of(&[r#"["UL",{},["HR"],[[0,0]]]"#]).unwrap(), r#"["UL",{},["HR"],["HR"]]"#);
    }

    #[test]
    fn a_reference_to_nothing_or_to_itself_is_an_error() {
        for second in ["[[2,0]]", "[[1,9]]", r#"["A",{},[[0,0]]]"#, r#"["A",{},"open"#, "]"] {
            assert!(last_of(&[r#"["A"]"#, second]).is_err(), "{second}");
        }
    }

    #[test]
    fn only_what_a_page_says_is_changed() {
        let changed = map_strings(r#"["A",{"A":"A"},"A\"",[[1,2]]]"#, |text| text.replace(['A', '1'], "*"));
        assert_eq!(changed, r#"["A",{"A":"*"},"*\"",[[1,2]]]"#);
    }
}
