//! What the Inspect tab opens. Credentials are hidden here, and known secrets on the way out.

mod emulation;
mod objects;
mod request;
mod request_code;
mod storage;

pub(crate) use objects::formatted;
