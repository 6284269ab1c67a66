//! A command in a process group of its own, which does not outlive Footlight however that ends.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use tokio::process::{Child, Command};

/// Its input ends when Footlight does. It then does what Ctrl-C would, and after ten seconds ends what is left.
#[cfg(unix)]
const WATCHDOG: &str = r#"read -r _; kill -s INT -- "-$1"; tries=0
while kill -s 0 -- "-$1" && [ $tries -lt 50 ]; do sleep 0.2; tries=$((tries + 1)); done
kill -s KILL -- "-$1"; rm -rf -- "$2""#;

pub struct ProcessGroup {
    pub child: Child,
    id: Option<u32>,
    /// Kept with its input, which waiting on a child would close.
    watchdog: Option<Child>,
}

impl ProcessGroup {
    /// `folder` is removed if Footlight is killed.
    pub fn spawn(command: &mut Command, folder: &Path) -> io::Result<Self> {
        // A group in the background would be stopped if it read the terminal.
        if io::stdin().is_terminal() {
            command.stdin(Stdio::null());
        }
        #[cfg(unix)]
        command.process_group(0);
        let child = command.spawn()?;
        let id = child.id();
        Ok(Self { child, id, watchdog: id.and_then(|id| start_watchdog(id, folder)) })
    }

    /// As Ctrl-C does, so that Playwright closes its browsers and web servers.
    pub fn interrupt(&self) {
        if let Some(id) = self.id {
            signal_group(id, false);
        }
    }

    pub fn kill(&self) {
        if let Some(id) = self.id {
            signal_group(id, true);
        }
    }

    /// The command has ended in good order, so anything that it has left running is meant to stay.
    pub fn release(&mut self) {
        self.id = None;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Otherwise the watchdog ends the group, once its input closes.
        if let (None, Some(watchdog)) = (self.id, &mut self.watchdog) {
            let _ = watchdog.start_kill();
        }
    }
}

#[cfg(unix)]
fn start_watchdog(group: u32, folder: &Path) -> Option<Child> {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", WATCHDOG, "footlight-watchdog", &group.to_string()]).arg(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn().ok()
}

#[cfg(not(unix))]
fn start_watchdog(_group: u32, _folder: &Path) -> Option<Child> {
    None
}

#[cfg(unix)]
pub fn signal_group(id: u32, by_force: bool) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = id.try_into().ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(group, if by_force { Signal::KILL } else { Signal::INT });
    }
}

#[cfg(not(unix))]
pub fn signal_group(id: u32, _by_force: bool) {
    let _ = std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}

/// As a shell gives it, with 128 added to the number of a signal.
pub fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return u8::try_from(128 + signal).unwrap_or(1);
    }
    status.code().and_then(|code| code.try_into().ok()).unwrap_or(1)
}
