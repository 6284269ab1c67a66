//! What a call may not do, for whose it is or whose browser it is in.

use super::Standing;
use super::calls::{About, Call, Place};
use super::serve::Binding;
use footlight_driver::{Cookie, Element, Locator, Progress};
use footlight_protocol::locator::Step;
use footlight_protocol::{ErrorCode, Failure, Point};
use footlight_session::Result;
use std::sync::atomic::Ordering;

impl Binding {
    /// Says whether the call's time should start anew, since the person may have been asked.
    pub(super) async fn admit(&self, call: &mut Call, about: &About, api: &str, progress: &Progress) -> Result<bool> {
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
        self.spare_own_cookies(call, about)?;
        if call.disturbs() && self.runs_for_person.load(Ordering::Relaxed) {
            self.session.admit_person().await?;
        }
        let Some(fence) = self.fence.lock().clone() else { return Ok(false) };
        if let Call::Fetch(request) = call {
            request.stays_on_origin = true;
        }
        let refuse = |what| Err(Failure::new(ErrorCode::NotAllowed, format!("An outside agent may not {what}.")));
        let address_of = |frame| self.session.frame(frame).ok().map(|frame| frame.url());
        let address = match &*call {
            Call::NewContext { .. } => return refuse("make another browser context"),
            Call::Cookies { .. } | Call::AddCookies { .. } | Call::DeleteCookies { .. } | Call::StorageState { .. }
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
        if let Some(address) = address {
            fence.visit(&address).await?;
        }
        match progress.bound(self.activated_by(call, about, progress)).await {
            Ok(Some((element, submits))) => fence.activate(&element, api, submits).await.map(|()| true),
            Ok(None) => Ok(true),
            // The call itself meets the same, with no time left, and can explain it.
            Err(failure)
                if matches!(
                    failure.code,
                    ErrorCode::StrictModeViolation | ErrorCode::InvalidSelector | ErrorCode::Timeout
                ) =>
            {
                Ok(false)
            }
            Err(failure) => Err(failure),
        }
    }

    /// Code that was written for a test's empty context must not log the user out of every site.
    fn spare_own_cookies(&self, call: &Call, about: &About) -> Result {
        let message = match call {
            Call::SetStorageState { .. } => "A storage state would replace all the cookies of your own browser.",
            Call::DeleteCookies { cookies } if !cookies.iter().all(|cookie| self.is_of_app(cookie)) => {
                "This would clear the cookies of other sites in your own browser. Name the app's: clearCookies({ domain })."
            }
            _ => return Ok(()),
        };
        let id = about.context.or_else(|| Some(self.session.current_page()?.context().id()));
        if !self.session.contexts().iter().any(|context| Some(context.id()) == id && context.is_profile()) {
            return Ok(());
        }
        let advice = "A new session has cookies of its own, and so has browser.newContext({ storageState }).";
        Err(Failure::new(ErrorCode::NotAllowed, format!("{message} {advice}")))
    }

    /// Whether it is for the site of the current page or of the base URL.
    fn is_of_app(&self, cookie: &Cookie) -> bool {
        let domain = format!(".{}", cookie.domain.as_deref().unwrap_or_default().trim_start_matches('.'));
        let addresses = self.session.current_page().map(|page| page.url()).into_iter().chain(self.session.base_url());
        let mut hosts =
            addresses.filter_map(|address| Some(format!(".{}", url::Url::parse(&address).ok()?.host_str()?)));
        hosts.any(|host| host.ends_with(&domain) || domain.ends_with(&host))
    }

    /// The element that the call would click or press a key in, and whether that key is Enter.
    async fn activated_by(&self, call: &Call, about: &About, progress: &Progress) -> Result<Option<(Element, bool)>> {
        let submits = match call {
            Call::Click(_) | Call::Tap(_) | Call::MouseClick { .. } => false,
            Call::Press { key, .. } | Call::KeyPress { key, .. } => match key.rsplit('+').next() {
                Some("Enter" | "NumpadEnter") => true,
                Some("Space" | " ") => false,
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let handle = match (call, &about.target, self.page_of(about)) {
            (_, Some(target), _) => Some(self.locator(target)?.element_handle(progress).await?),
            (Call::MouseClick { x, y, .. }, _, Some(page)) => {
                return Ok(page.element_at(Point { x: *x, y: *y }).await?.map(|element| (element, false)));
            }
            (.., Some(page)) => {
                let focus = vec![Step::selector(":focus"), Step::Nth { index: -1 }];
                Locator::new(page.main_frame(), None, focus, false).query(progress).await?
            }
            _ => None,
        };
        let Some(handle) = handle else { return Ok(None) };
        Ok(Some((handle.element().await?, submits)))
    }
}
