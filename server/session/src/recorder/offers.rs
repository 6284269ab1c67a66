//! Assertions to offer after a step, drawn from what it changed.

use super::wording::text;
use super::{on_tab, relative_address};
use crate::picker::looking;
use crate::secrets::has_credentials;
use crate::{Result, Session};
use footlight_driver::{Change, Frame};
use footlight_protocol::code::{self, Language};
use footlight_protocol::test::StepText;

const MAX_OFFERS: usize = 4;

/// The page around a step, as it was when the step began.
#[derive(Clone)]
pub struct Scene {
    pub frame: Frame,
    /// The variable of its tab.
    pub(super) page: String,
    pub(super) url: String,
}

impl Session {
    /// Each holds now.
    pub async fn offers(&self, Scene { frame, page: variable, url }: &Scene) -> Result<Vec<StepText>> {
        let page = frame.page();
        let (preferences, mut offers) = (self.preferences(page), Vec::new());
        let frames = [frame.clone()].into_iter().filter(|frame| frame.parent().is_some()).chain([page.main_frame()]);
        for frame in frames {
            let look = async {
                Ok::<_, footlight_driver::Error>((
                    frame.way(&preferences).await?,
                    frame.changes(&preferences, MAX_OFFERS).await?,
                ))
            };
            let Ok((way, changes)) = looking().bound(look).await else { continue };
            for Change { locator, words, assertion: it } in changes {
                let code = code::assertion(
                    &[way.clone(), locator].concat(),
                    &it.matcher,
                    it.not,
                    &it.arguments,
                    Language::JavaScript,
                );
                offers.push(StepText { description: words, code: on_tab(&code, variable) });
            }
        }
        offers.truncate(MAX_OFFERS);
        if page.url() != *url && page.url().starts_with("http") && !has_credentials(&page.url()) {
            let address = relative_address(&page.url(), self.base_url().as_deref());
            let code = format!("await expect({variable}).toHaveURL({});", text(&address));
            offers.insert(
                offers.len().min(1),
                StepText { description: format!("Check that the URL is {address}"), code },
            );
        }
        Ok(offers)
    }
}
