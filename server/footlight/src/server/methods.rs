//! What each method of `/ws` does.

use super::{App, watch};
use axum::extract::ws::Message;
use footlight_protocol::message::Request;
use footlight_session::Result;
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

/// One socket.
pub struct Client {
    outbox: mpsc::Sender<Message>,
    gone: CancellationToken,
    watching: Mutex<CancellationToken>,
}

impl Client {
    pub fn new(outbox: mpsc::Sender<Message>) -> Self {
        Self { outbox, gone: CancellationToken::new(), watching: Mutex::default() }
    }

    /// Waits for room. What is for a client that has gone is dropped.
    pub async fn send(&self, message: Message) {
        let _ = self.outbox.send(message).await;
    }

    pub fn leave(&self) {
        self.gone.cancel();
    }

    /// Ends the last watch, and gives the signal that ends the next.
    fn restart_watch(&self) -> CancellationToken {
        let next = self.gone.child_token();
        std::mem::replace(&mut *self.watching.lock(), next.clone()).cancel();
        next
    }
}

pub async fn call(app: &App, client: &Arc<Client>, session_id: Option<&str>, request: Request) -> Result<Value> {
    let console = async || app.sessions.get(session_id).await;
    let session = async || console().await.map(|console| console.session().clone());
    match request {
        Request::Ping {} => {}
        Request::CreateSession { base_url } => return Ok(json!({ "sessionId": app.sessions.create(base_url).await? })),
        Request::CloseSession {} => app.sessions.close(session_id).await?,
        Request::Execute { code, timeout_ms } => {
            let timeout = timeout_ms.map_or(app.timeout, Duration::from_millis);
            return Ok(json!(console().await?.execute(&code, timeout).await?));
        }
        Request::Cancel {} => session().await?.stop(),
        Request::SendInput(input) => session().await?.send_input(input).await?,
        Request::Watch { pictures } => {
            let events = watch::stream(session().await?, client.clone(), pictures);
            tokio::spawn(client.restart_watch().run_until_cancelled_owned(events));
            return Ok(json!({ "shopUrl": app.shop }));
        }
        Request::Browse(command) => session().await?.browse(command).await?,
        Request::AnswerPrompt(answer) => session().await?.answer_prompt(answer).await?,
        Request::GetSelectedText {} => return Ok(json!({ "text": session().await?.selected_text().await? })),
        Request::SetAllowEvaluate { allow } => session().await?.set_allow_evaluate(allow),
        Request::ClearActivity {} => session().await?.activity().clear(),
        Request::SuggestLocators(spot) => return Ok(json!(session().await?.pick(spot).await?)),
        Request::DescribeElement(spot) => return Ok(json!({ "element": session().await?.describe(spot).await? })),
        Request::ExplainLocator { code } => return Ok(json!(console().await?.explain(&code).await?)),
        Request::PreviewLocator { code } => return Ok(json!(console().await?.preview(&code).await?)),
        Request::Complete { code } => return console().await?.complete(&code).await,
        Request::GetAccessibilityTree {} => return Ok(json!(session().await?.tree().await?)),
        Request::SetLocatorOrder { order } => session().await?.set_locator_order(&order),
        Request::ClearCallLog {} => session().await?.log().clear(),
    }
    Ok(json!({}))
}
