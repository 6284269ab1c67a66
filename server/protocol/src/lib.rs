//! The messages between Footlight and its clients. Built for the server and for the browser.

pub mod agent;
pub mod call_log;
pub mod code;
pub mod debug;
pub mod error;
pub mod geometry;
pub mod goal;
pub mod inspect;
pub mod locator;
pub mod message;
pub mod selector;
pub mod test;
pub mod view;

pub use error::{ErrorCode, Failure, invalid};
pub use geometry::{Point, Rect, Size};

/// Names a page, frame, request or the like. No two things share one in the life of a server.
pub type Id = u64;
