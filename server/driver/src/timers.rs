//! Follows the short timers that an action sets going in the page.

use crate::Frame;
use crate::bundles::page_script;
use crate::world::{RemoteObject, World, function_call};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use std::time::Duration;

/// The page has its own timer functions back once this is dropped.
pub struct TimerWatch {
    world: World,
    watch: Shared<BoxFuture<'static, Option<RemoteObject>>>,
}

impl Frame {
    /// It is sent at once. A timer counts if it is due within `longest` of the event that led to it.
    pub fn watch_timers(&self, longest: Duration) -> Option<TimerWatch> {
        let world = self.with(|frame| frame.main_world.clone()).ok()??;
        let started = world.evaluate(format!("{}({})", page_script("watch-timers").ok()?, longest.as_millis()).into());
        Some(TimerWatch { world, watch: started.map(Result::ok).boxed().shared() })
    }
}

impl TimerWatch {
    /// Until the last of them is due, if any is left.
    pub async fn time_left(&self) -> Option<Duration> {
        let watch = self.watch.clone().await?;
        let left = self.world.call_for_value(function_call("watch=>watch.timeLeft()", [watch.as_argument()])).await;
        Duration::try_from_secs_f64(left.ok()?.as_f64()? / 1000.0).ok()
    }
}

impl Drop for TimerWatch {
    fn drop(&mut self) {
        let (world, watch) = (self.world.clone(), self.watch.clone());
        let stop = move |watch: Option<RemoteObject>| {
            let Some(watch) = watch else { return };
            drop(world.call(function_call("watch=>watch.stop()", [watch.as_argument()])));
            world.release(&watch);
        };
        match watch.clone().now_or_never() {
            Some(watch) => stop(watch),
            None => drop(tokio::spawn(watch.map(stop))),
        }
    }
}
