//! A page's outline as text within a budget: an open dialog first, then the viewport, then what is nearest.

use super::References;
use footlight_driver::{Line, Omitted, Outline, Place};
use footlight_protocol::Rect;
use serde_json::Value;

/// Tokenisers differ. Three bytes to a token is on the safe side for outlines, in any script.
pub const BYTES_PER_TOKEN: usize = 3;
/// For a reference, which is given only to a line that is shown.
const REFERENCE_BYTES: usize = 9;
const DEEPEST_INDENT: usize = 6;

/// As a quoted string, a page's text cannot pass for a line of ours, or close the tag around it.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace("</", "<\\/")
}

/// Its top left corner in the viewport, and its size.
pub fn box_words(Rect { x, y, width, height }: Rect) -> String {
    format!("at {},{} size {}x{}", x.round(), y.round(), width.round(), height.round())
}

pub(super) fn describe(line: &Line, reference: Option<String>) -> String {
    let name = (!line.name.is_empty()).then(|| quoted(&line.name));
    let states = line.states.iter().map(|state| state.replace("</", "<\\/").replace('\n', " "));
    [line.role.clone()]
        .into_iter()
        .chain(name)
        .chain(reference.map(|it| format!("[{it}]")))
        .chain(states)
        .chain(line.rect.map(box_words))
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

/// `part` counts from 1, and each has what the one before it left out. Gives the lines of that part, and those after it.
pub fn paginate(outline: &Outline, part: usize, bytes: usize) -> (Vec<&Line>, Vec<&Line>) {
    let mut ranked: Vec<_> = outline.lines.iter().enumerate().collect();
    ranked.sort_by_key(|(at, line)| (line.place, if line.place == Place::Above { usize::MAX - at } else { *at }));
    let (mut shown, mut rest) = (&ranked[..0], &ranked[..]);
    for _ in 0..part {
        let costs = rest.iter().scan(0, |sum, (_, line)| Some(*sum + cost(line)).inspect(|total| *sum = *total));
        (shown, rest) = rest.split_at(costs.take_while(|total| *total <= bytes).count().max(1).min(rest.len()));
    }
    let mut shown = shown.to_vec();
    shown.sort_by_key(|(at, line)| (line.place, *at));
    (shown.iter().map(|(_, line)| *line).collect(), rest.iter().map(|(_, line)| *line).collect())
}

pub fn write(outline: &Outline, part: usize, bytes: usize, references: &mut References) -> String {
    let (shown, rest) = paginate(outline, part, bytes);
    let mut text = Vec::new();
    for group in shown.chunk_by(|one, other| one.place == other.place) {
        text.push(heading(group[0].place).to_owned());
        text.extend(group.iter().map(|line| write_line(line, references)));
    }
    if text.is_empty() {
        text.push(if part == 1 { "The page shows nothing." } else { "There is no more." }.to_owned());
    }
    let count = |place| rest.iter().filter(|line| line.place == place).count();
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
