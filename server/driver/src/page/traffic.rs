//! What a page's requests mean to its frames: which are busy, and whose navigation has failed.

use super::Page;
use crate::Id;
use crate::cdp::Session;

impl Page {
    /// The frame that a request counts for. A worker's counts for the frame that started the worker.
    pub(crate) fn requesting_frame(&self, session: &Session, cdp_id: Option<&str>) -> Id {
        let mut state = self.state();
        let named = cdp_id.and_then(|cdp_id| Some(state.frame_by_cdp_id(cdp_id)?.id));
        let of_worker = || state.workers.iter().find(|worker| worker.session == *session).map(|worker| worker.frame);
        named.or_else(of_worker).unwrap_or(self.0.main_frame)
    }

    /// `loader` is set for a navigation. An endless request does not keep the frame from being idle.
    pub(crate) fn request_began(&self, frame: Id, request: Id, loader: Option<String>, is_endless: bool) {
        if let Some(frame) = self.state().frame(frame) {
            frame.loaders.extend(loader.map(|loader| (loader, request)));
            frame.requests_in_flight.extend((!is_endless).then_some(request));
        }
        self.traffic_changed(frame);
    }

    pub(crate) fn request_ended(&self, frame: Id, request: Id) {
        self.update(|state| state.frame(frame).map(|frame| frame.requests_in_flight.remove(&request)));
        self.traffic_changed(frame);
    }

    pub(crate) fn navigation_request_failed(&self, frame: Id, loader: String, url: &str, error: &str) {
        let was_awaited = self.state().frame(frame).is_some_and(|frame| frame.loaders.remove(&loader).is_some());
        if was_awaited {
            let guess = if error == "net::ERR_ABORTED" { "; maybe frame was detached?" } else { "" };
            self.navigation_failed(frame, url, Some(loader), &format!("{error}{guess}"));
        }
    }
}
