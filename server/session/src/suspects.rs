//! Learns of the secrets that no field of a page reports.

use crate::secrets::{is_ordinary, names_secret};
use crate::{Action, ActionListener, Session};
use footlight_driver::{Locator, Need, Page, Progress};
use footlight_protocol::Failure;
use footlight_protocol::code::describe;
use futures_util::future::BoxFuture;
use std::time::Duration;

/// The error of the call waits for this.
const LOOK_TIMEOUT: Duration = Duration::from_secs(1);

/// The call log is about to show text that has failed to reach its field, and so has been reported by no page.
pub(crate) struct UndeliveredText;

impl ActionListener for UndeliveredText {
    fn after<'a>(
        &'a self,
        session: &'a Session,
        action: &'a Action,
        failure: Option<&'a Failure>,
    ) -> BoxFuture<'a, ()> {
        match action.typing.as_ref().filter(|_| failure.is_some()) {
            Some((field, text)) => Box::pin(session.suspect_undelivered(field.page(), Some(field), text)),
            None => Box::pin(std::future::ready(())),
        }
    }
}

impl Session {
    pub(crate) fn suspect_settings(&self) {
        let options = &self.options().context;
        if let Some(app) = &options.app_credentials {
            self.secrets().suspect("HTTP password", &app.credentials.password);
        }
        if let Some(credentials) = options.proxy.as_ref().and_then(|proxy| proxy.credentials.as_ref()) {
            self.secrets().suspect("Proxy password", &credentials.password);
        }
    }

    /// For text that has not reached its field. It is a secret if it may have been meant for a secret one.
    pub async fn suspect_undelivered(&self, page: &Page, locator: Option<&Locator>, text: &str) {
        let is_named = locator.is_some_and(|locator| names_secret(&describe(locator.steps())));
        let is_email = text.rsplit_once('@').is_some_and(|(_, host)| host.contains('.'));
        let looks_so = !is_ordinary(text) && !is_email && !text.contains(char::is_whitespace);
        let progress = Progress::with_timeout(LOOK_TIMEOUT);
        let look = async {
            if !page.has_secret_field().await {
                return Ok(false);
            }
            let Some(locator) = locator.filter(|_| !looks_so) else { return Ok(looks_so) };
            let diagnosis = locator.diagnose(&Need::Edit.into(), &self.preferences(page), &progress).await?.value;
            Ok::<_, footlight_driver::Error>(diagnosis.fixes.first().is_some_and(|fix| fix.is_secret_field))
        };
        if is_named || (page.dialog().is_none() && progress.bound(look).await.unwrap_or(looks_so)) {
            self.secrets().suspect("", text);
        }
    }
}
