//! The short names by which a planner points at elements. One names no second element, unless a look says so.

use footlight_protocol::inspect::ElementRef;
use std::collections::{BTreeMap, HashMap};

/// The oldest are forgotten past this, and then name nothing.
const MAX_KEPT: usize = 100_000;

#[derive(Default)]
pub struct References {
    numbers: HashMap<ElementRef, u64>,
    elements: BTreeMap<u64, ElementRef>,
    last: u64,
}

impl References {
    pub fn name(&mut self, element: ElementRef) -> String {
        let number = *self.numbers.entry(element).or_insert_with(|| {
            self.last += 1;
            self.last
        });
        self.elements.insert(number, element);
        if let Some((_, oldest)) = (self.elements.len() > MAX_KEPT).then(|| self.elements.pop_first()).flatten() {
            self.numbers.remove(&oldest);
        }
        format!("e{number}")
    }

    /// The name of `old`, whose document has gone, is now that of `new`.
    pub fn hand_on(&mut self, old: ElementRef, new: ElementRef) {
        if let Some(number) = self.numbers.remove(&old) {
            self.numbers.insert(new, number);
            self.elements.insert(number, new);
        }
    }

    pub fn element(&self, name: &str) -> Option<ElementRef> {
        let number = name.trim().trim_matches(['[', ']']).trim_start_matches("ref=").strip_prefix('e')?;
        self.elements.get(&number.parse().ok()?).copied()
    }
}
