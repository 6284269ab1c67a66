//! Starts the app under test, as the config's `webServer` says.

use super::{RunError, duration, within};
use footlight_script::{Environment, WebServer};
use futures_util::future::{join_all, try_join_all};
use std::process::Stdio;
use std::time::Duration;
use tokio::process::{Child, Command};

const POLL: Duration = Duration::from_millis(50);
const ANSWER_TIME: Duration = Duration::from_secs(10);
const STOP_TIME: Duration = Duration::from_millis(500);

/// Dropping it ends the command and whatever that has started.
pub struct Started {
    child: Child,
    id: Option<u32>,
}

impl Started {
    #[cfg(unix)]
    fn end(&self, by_force: bool) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(group) = self.id.and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            let _ = kill_process_group(group, if by_force { Signal::KILL } else { Signal::TERM });
        }
    }

    #[cfg(not(unix))]
    fn end(&self, _by_force: bool) {
        let _ = self
            .id
            .map(|id| std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output());
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.end(true);
    }
}

pub async fn start_all(servers: &[WebServer], environment: &Environment) -> Result<Vec<Started>, RunError> {
    Ok(try_join_all(servers.iter().map(|server| start(server, environment))).await?.into_iter().flatten().collect())
}

pub async fn stop_all(mut servers: Vec<Started>) {
    servers.iter().for_each(|server| server.end(false));
    within(STOP_TIME, join_all(servers.iter_mut().map(|server| server.child.wait()))).await;
}

async fn is_up(server: &WebServer) -> bool {
    match (&server.url, server.port) {
        (Some(url), _) => {
            let client = footlight_driver::http_client()
                .no_proxy()
                .timeout(ANSWER_TIME)
                .danger_accept_invalid_certs(server.ignore_https_errors);
            let Ok(client) = client.build() else { return false };
            let answers = async |url: &str| {
                client.get(url).send().await.is_ok_and(|response| (200..=403).contains(&response.status().as_u16()))
            };
            answers(url).await
                || (url::Url::parse(url).is_ok_and(|url| url.path() == "/")
                    && answers(&format!("{}/index.html", url.trim_end_matches('/'))).await)
        }
        (None, Some(port)) => tokio::net::TcpStream::connect(("localhost", port)).await.is_ok(),
        (None, None) => false,
    }
}

/// `None` if one that is running already is used.
async fn start(server: &WebServer, environment: &Environment) -> Result<Option<Started>, RunError> {
    let problem =
        |cause: String| RunError::WebServer(format!("{:?} {cause}", server.name.as_ref().unwrap_or(&server.command)));
    let address = server.url.clone().or(server.port.map(|port| format!("port {port}")));
    if is_up(server).await {
        let taken = || {
            problem(format!(
                "cannot start: {} is in use. Stop what is there, or set reuseExistingServer.",
                address.clone().unwrap_or_default()
            ))
        };
        return server.reuse_existing_server.then_some(None).ok_or_else(taken);
    }
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    command.arg(if cfg!(windows) { "/C" } else { "-c" }).arg(&server.command).current_dir(&server.cwd);
    // As under `npx playwright test`, the project's own tools are found.
    let own = environment.get("PATH").map(Into::into).or_else(|| std::env::var_os("PATH")).unwrap_or_default();
    let paths =
        server.cwd.ancestors().map(|folder| folder.join("node_modules/.bin")).chain(std::env::split_paths(&own));
    command.envs(environment).env("PATH", std::env::join_paths(paths).unwrap_or_default()).envs(&server.env);
    let output = |is_shown: bool| if is_shown { Stdio::from(std::io::stderr()) } else { Stdio::null() };
    command.stdin(Stdio::null()).stdout(output(server.shows_stdout)).stderr(output(server.shows_stderr));
    #[cfg(unix)]
    command.process_group(0);
    let child =
        command.spawn().map_err(|error| problem(format!("did not start in {}: {error}", server.cwd.display())))?;
    let mut started = Started { id: child.id(), child };
    let Some(address) = address else { return Ok(Some(started)) };
    let ready = async {
        while !is_up(server).await {
            if let Ok(Some(status)) = started.child.try_wait() {
                return Err(problem(format!("ended before {address} was up ({status}).")));
            }
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    };
    let late = || Err(problem(format!("did not bring {address} up within {}ms.", server.timeout)));
    within(duration(server.timeout), ready).await.unwrap_or_else(late).map(|()| Some(started))
}
