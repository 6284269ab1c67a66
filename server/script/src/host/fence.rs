//! What a plugin, or an outside agent's snippet, may not do though a person's snippet may.

use super::Standing;
use super::calls::{About, Call, Place};
use super::serve::Binding;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;

impl Binding {
    pub(super) async fn admit(&self, call: &Call, about: &About) -> Result {
        let takes_callbacks = matches!(
            call,
            Call::Intercept { .. } | Call::EnableBinding {} | Call::AddLocatorHandler { .. } | Call::Listen { .. }
        );
        if self.standing == Standing::Plugin && takes_callbacks {
            let message = "A plugin cannot add routes, exposed functions, locator handlers, or listeners for dialogs \
                and file choosers: those are the console's.";
            // Nothing awaits the adding of a listener.
            if matches!(call, Call::Listen { .. }) {
                self.session.log().print("notice", message);
            }
            return Err(Failure::new(ErrorCode::NotSupported, message));
        }
        let Some(fence) = self.fence.lock().clone() else { return Ok(()) };
        let refuse = |what| Err(Failure::new(ErrorCode::NotAllowed, format!("An outside agent may not {what}.")));
        let address_of = |frame| self.session.frame(frame).ok().map(|frame| frame.url());
        let address = match call {
            Call::NewContext { .. } => return refuse("make another browser context"),
            Call::Cookies { .. } | Call::StorageState { .. } | Call::SetStorageState { .. }
                if self.session.options().uses_profile =>
            {
                return refuse("read or replace the cookies of your own browser");
            }
            Call::Goto { url, .. } => self.page_of(about).map(|page| page.context().resolve_url(url)),
            Call::Fetch(request) => Some(request.url.clone()),
            Call::ContinueRequest(overrides) => overrides.url.clone(),
            Call::Wait { .. } | Call::GoHistory { .. } | Call::Listen { .. } => None,
            Call::Evaluate(call) | Call::EvaluateHandle(call) | Call::WaitForFunction(call) => match &call.on {
                Place::Frame(frame) => address_of(*frame),
                Place::Element(target) | Place::Elements(target) => address_of(target.frame),
                Place::Worker(_) | Place::Handle(_) => None,
            },
            _ => {
                let frame = about.target.as_ref().map(|target| target.frame).or(about.frame);
                frame.and_then(address_of).or_else(|| self.page_of(about).map(|page| page.url()))
            }
        };
        match address {
            Some(address) => fence(address).await,
            None => Ok(()),
        }
    }
}
