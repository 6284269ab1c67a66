//! A page's outline as text within a budget: an open dialog first, then the viewport, then what is nearest.

use super::References;
use footlight_driver::{Line, Omitted, Outline, Place};
use serde_json::Value;
use std::collections::HashSet;

/// Tokenisers differ. Three bytes to a token is on the safe side for outlines, in any script.
pub const BYTES_PER_TOKEN: usize = 3;
/// For a reference, which is given only to a line that is shown.
const REFERENCE_BYTES: usize = 9;
const DEEPEST_INDENT: usize = 6;
const CHANGES_SHOWN: usize = 8;

/// As a quoted string, a page's text cannot pass for a line of ours, or close the tag around it.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace("</", "<\\/")
}

fn describe(line: &Line, reference: Option<String>) -> String {
    let name = (!line.name.is_empty()).then(|| quoted(&line.name));
    let states = line.states.iter().map(|state| state.replace("</", "<\\/").replace('\n', " "));
    [line.role.clone()]
        .into_iter()
        .chain(name)
        .chain(reference.map(|it| format!("[{it}]")))
        .chain(states)
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn write_line(line: &Line, references: &mut References) -> String {
    let reference = line.reference.map(|element| references.name(element));
    format!("{:indent$}- {}", "", describe(line, reference), indent = line.depth.min(DEEPEST_INDENT))
}

pub fn cost(line: &Line) -> usize {
    describe(line, None).len() + line.depth.min(DEEPEST_INDENT) + REFERENCE_BYTES + 3
}

/// `part` counts from 1, and each has what the one before it left out.
pub fn write(outline: &Outline, part: usize, bytes: usize, references: &mut References) -> String {
    let mut ranked: Vec<_> = outline.lines.iter().enumerate().collect();
    ranked.sort_by_key(|(at, line)| (line.place, if line.place == Place::Above { usize::MAX - at } else { *at }));
    let (mut shown, mut rest) = (&ranked[..0], &ranked[..]);
    for _ in 0..part {
        let costs = rest.iter().scan(0, |sum, (_, line)| Some(*sum + cost(line)).inspect(|total| *sum = *total));
        (shown, rest) = rest.split_at(costs.take_while(|total| *total <= bytes).count().max(1).min(rest.len()));
    }
    let mut shown = shown.to_vec();
    shown.sort_by_key(|(at, line)| (line.place, *at));
    let mut text = Vec::new();
    for group in shown.chunk_by(|(_, one), (_, other)| one.place == other.place) {
        text.push(heading(group[0].1.place).to_owned());
        text.extend(group.iter().map(|(_, line)| write_line(line, references)));
    }
    if text.is_empty() {
        text.push(if part == 1 { "The page shows nothing." } else { "There is no more." }.to_owned());
    }
    let count = |place| rest.iter().filter(|(_, line)| line.place == place).count();
    let Omitted { above, below, other } = outline.omitted;
    let counts = [
        (count(Place::Dialog) + count(Place::View), "in view"),
        (count(Place::Below) + below, "below"),
        (count(Place::Above) + above, "above"),
        (count(Place::Behind) + other, "elsewhere"),
    ];
    let left_out: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, place)| format!("{count} {place}")).collect();
    if !left_out.is_empty() {
        text.push(format!(
            "Lines left out: about {}. To get them, use browser_search, browser_scroll, or browser_state with page {}.",
            left_out.join(", "),
            part + 1
        ));
    }
    text.join("\n")
}

fn heading(place: Place) -> &'static str {
    match place {
        Place::Dialog => "In the open dialog:",
        Place::View => "In the viewport:",
        Place::Below => "Below the viewport:",
        Place::Above => "Above the viewport:",
        Place::Behind => "Behind the dialog, and out of reach:",
    }
}

/// What has come, gone or changed its state, in a few lines.
pub fn changes(before: &Outline, after: &Outline) -> Vec<String> {
    let text = |line: &Line| describe(line, None).replace(" focused", "");
    let all = |outline: &Outline| outline.lines.iter().map(text).collect::<HashSet<_>>();
    // Where an outline was cut, a line that is only off the screen may seem to have come or gone.
    let is_cut = [before, after].iter().any(|it| it.omitted.above + it.omitted.below + it.omitted.other > 0);
    let only_in = |outline: &Outline, other: HashSet<String>| {
        let counts = |line: &&Line| !is_cut || line.place <= Place::View;
        outline.lines.iter().filter(counts).filter(|line| !other.contains(&text(line))).cloned().collect::<Vec<_>>()
    };
    let (new, gone) = (only_in(after, all(before)), only_in(before, all(after)));
    let has_changed = |line: &Line| line.reference.is_some() && new.iter().any(|it| it.reference == line.reference);
    let lines =
        new.iter().map(|line| ('+', line)).chain(gone.iter().filter(|line| !has_changed(line)).map(|line| ('-', line)));
    let mut lines: Vec<_> =
        lines.map(|(sign, line)| format!("{sign} {}", footlight_session::clipped_to(&text(line), 120))).collect();
    let more = lines.len().saturating_sub(CHANGES_SHOWN);
    lines.truncate(CHANGES_SHOWN);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines
}
