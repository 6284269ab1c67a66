//! Tells a client that a long call is still at work, so that it does not give up on it.

use rmcp::model::{ProgressNotificationParam, ProgressToken};
use rmcp::service::RequestContext;
use rmcp::{Peer, RoleServer};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(1);

pub struct Progress {
    peer: Peer<RoleServer>,
    /// Only a client that has sent one may be told.
    token: Option<ProgressToken>,
    started: Instant,
}

impl Progress {
    pub fn of(context: &RequestContext<RoleServer>) -> Self {
        Self { peer: context.peer.clone(), token: context.meta.get_progress_token(), started: Instant::now() }
    }

    pub async fn during<T>(&self, work: impl Future<Output = T>) -> T {
        let Some(token) = &self.token else { return work.await };
        let tell = async {
            loop {
                tokio::time::sleep(INTERVAL).await;
                let seconds = self.started.elapsed().as_secs_f64();
                let progress = ProgressNotificationParam::new(token.clone(), seconds);
                let _ = self.peer.notify_progress(progress.with_message(format!("At work for {seconds:.0} s"))).await;
            }
        };
        tokio::select! {
            result = work => result,
            never = tell => never,
        }
    }
}
