//! Saves the drawing of a page that nobody will look at, which is a tenth of the work in a run of tests.
//!
//! Such a page is laid out, painted and hit-tested at its viewport's size, and cannot tell the difference. Only the
//! surface that its pixels go to is cut down to a corner. It is made whole, for good, before anything that needs it:
//! a picture, or input that the compositor routes by what it has drawn.

use super::Page;
use crate::{ContextOptions, Result};
use footlight_protocol::Size;

pub(super) const CORNER: Size = Size { width: 16, height: 16 };

impl Page {
    pub(super) fn draws_only_corner(&self, options: &ContextOptions) -> bool {
        let is_unseen = self.context().browser().is_unseen() && !self.state().is_drawn_whole;
        is_unseen && options.viewport.is_some() && !options.has_touch && !options.is_mobile
    }

    /// Sends the commands at once. The future ends when the page has its whole surface.
    pub(crate) fn draw_whole(&self) -> impl Future<Output = Result> + use<> {
        let was_whole = std::mem::replace(&mut self.state().is_drawn_whole, true);
        let growing = (!was_whole).then(|| self.apply_settings());
        async move { futures_util::future::OptionFuture::from(growing).await.unwrap_or(Ok(())) }
    }
}
