//! The worker's standard input.
//!
//! The interpreter reads it itself when it can, since a hop between threads is a large part of a quick call's time.
//! A second thread reads for it only while it has a timer to wait for too, or is too busy to notice a Stop.

use super::watchdog::Watchdog;
use crate::wire::{FOR_RUNTIME, ToWorker, body_length};
use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, mpsc};
use std::time::Duration;

pub enum Input {
    ForRuntime { message: String, body: Option<Vec<u8>> },
    Command(ToWorker),
}

pub struct Inbox {
    watchdog: Arc<Watchdog>,
    ask: mpsc::Sender<()>,
    read_for_us: mpsc::Receiver<Input>,
    has_asked: bool,
    backlog: VecDeque<Input>,
}

fn read_line() -> String {
    let mut line = String::new();
    let _ = std::io::stdin().read_line(&mut line);
    line
}

/// Ends the process when the host has gone.
fn read(watchdog: &Watchdog) -> Input {
    let mut line = read_line();
    let mut body = None;
    if let Some(length) = body_length(&line) {
        let _ = std::io::stdin().take(length).read_to_end(body.insert(Vec::new()));
        line = read_line();
    }
    if line.starts_with(FOR_RUNTIME) {
        return Input::ForRuntime { message: line.split_off(FOR_RUNTIME.len_utf8()), body };
    }
    let Ok(command) = serde_json::from_str(&line) else { std::process::exit(0) };
    if let ToWorker::Stop { entry_id } = command {
        watchdog.stop(entry_id);
    }
    Input::Command(command)
}

impl Inbox {
    pub fn new(watchdog: Arc<Watchdog>) -> Self {
        let ((ask, asked), (deliver, read_for_us)) = (mpsc::channel(), mpsc::channel());
        let stopper = watchdog.clone();
        std::thread::spawn(move || asked.iter().try_for_each(|()| deliver.send(read(&stopper)).ok()));
        Self { watchdog, ask, read_for_us, has_asked: false, backlog: VecDeque::new() }
    }

    /// The next input, or `None` once `patience` has run out.
    pub fn next(&mut self, patience: Option<Duration>) -> Option<Input> {
        match patience {
            _ if !self.backlog.is_empty() => self.backlog.pop_front(),
            None if !self.has_asked => Some(read(&self.watchdog)),
            _ => self.through_thread(patience.unwrap_or(Duration::MAX)),
        }
    }

    /// Keeps reading during a long stretch of computing, without blocking.
    pub fn read_ahead(&mut self) {
        while let Some(input) = self.through_thread(Duration::ZERO) {
            self.backlog.push_back(input);
        }
    }

    fn through_thread(&mut self, patience: Duration) -> Option<Input> {
        if !self.has_asked {
            self.has_asked = self.ask.send(()).is_ok();
        }
        self.read_for_us.recv_timeout(patience).ok().inspect(|_| self.has_asked = false)
    }
}
