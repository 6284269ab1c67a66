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
pub mod locator_methods;
pub mod message;
pub mod methods;
pub mod panels;
pub mod selector;
pub mod test;
pub mod texts;
pub mod timeline;
pub mod typescript;
pub mod view;

pub use error::{Details, ErrorCode, FailedLocator, Failure, invalid};
pub use geometry::{Point, Rect, Size};

/// Names a page, frame, request or the like. No two things share one in the life of a server.
pub type Id = u64;
