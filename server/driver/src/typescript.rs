//! The page engine's `generated.ts`.

use crate::engine::{Reply, Request, SelectList};
use crate::inspect::{FrameTreeNode, Summary};
use crate::{Change, Consequence, Diagnosis, Fit, Outline, Word};
use footlight_protocol::typescript::Declarations;

pub fn engine_types() -> String {
    let mut declarations = Declarations::default();
    declarations.add::<(Request, Reply, crate::recording::Report)>();
    // The values of operations.
    declarations.add::<(SelectList, Summary, Diagnosis, FrameTreeNode, Word)>();
    declarations.add::<(Change, Outline, Fit, Consequence, crate::agent::DescribedInFrame)>();
    declarations.add::<(crate::Clue, crate::Capture, footlight_protocol::panels::ElementInternals)>();
    declarations.add::<(crate::Field, crate::TextSpan, crate::WheelSpot)>();
    declarations.finish()
}
