//! What each method of `/ws` does.

use super::client::Client;
use super::{App, watch};
use footlight_protocol::agent::AgentRequest;
use footlight_protocol::message::Request;
use footlight_protocol::view::Input;
use footlight_session::Result;
use footlight_suite::Workbench;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

enum Reply {
    /// For a screen, and so to be masked.
    Shown(Value),
    /// The test as it is now.
    Test,
    /// For a program or a file.
    Exact(Value),
}

pub async fn call(app: &Arc<App>, client: &Arc<Client>, session_id: Option<&str>, request: Request) -> Result<Value> {
    match request {
        Request::Ping {} => {}
        Request::CreateSession { base_url, name } => {
            return Ok(json!({ "sessionId": app.sessions.create(name, base_url).await? }));
        }
        Request::ListSessions {} => return Ok(json!({ "sessions": app.sessions.list() })),
        Request::RenameSession { name } => app.sessions.rename(session_id, &name).await?,
        Request::CloseSession {} => app.sessions.close(session_id).await?,
        Request::Watch { pictures } => {
            let ended = client.restart_watch();
            let events = watch::stream(app.clone(), app.sessions.get(session_id).await?, client.clone(), pictures);
            tokio::spawn(ended.run_until_cancelled_owned(events));
            return Ok(json!({ "shopUrl": app.shop }));
        }
        request => {
            let workbench = app.sessions.get(session_id).await?;
            // A snippet that reads a field gets its true value.
            let is_execute = matches!(request, Request::Execute { .. });
            let result = call_in(&workbench, client, request).await;
            let mask = workbench.session().secrets().mask();
            return match result {
                Ok(Reply::Shown(value)) => Ok(mask.message(&value)),
                Ok(Reply::Test) => Ok(mask.test(&workbench.test())),
                Ok(Reply::Exact(value)) => Ok(value),
                Err(failure) if is_execute => Err(failure),
                Err(failure) => masked(&workbench, Err(failure)),
            };
        }
    }
    Ok(json!({}))
}

pub async fn call_agent(
    app: &App,
    client: &Arc<Client>,
    session_id: Option<String>,
    request: AgentRequest,
    timeout: Option<Duration>,
) -> Result<Value> {
    let workbench = app.sessions.get(session_id.as_deref()).await?;
    let session_id = session_id.unwrap_or_else(|| super::sessions::DEFAULT.to_owned());
    match request {
        AgentRequest::SubscribeErrors {} => {
            let errors = watch::errors(workbench.session().clone(), session_id.clone(), client.clone());
            tokio::spawn(client.restart_errors(session_id).run_until_cancelled_owned(errors));
        }
        AgentRequest::UnsubscribeErrors {} => client.end_errors(&session_id),
        // An action must not keep the session's turn for a client that has left.
        request => {
            let answer = client.gone().run_until_cancelled(workbench.answer_agent(request, timeout)).await;
            return masked(&workbench, answer.unwrap_or(Err(footlight_driver::Error::Cancelled.into())));
        }
    }
    Ok(json!({}))
}

fn masked(workbench: &Workbench, result: Result<Value>) -> Result<Value> {
    let mask = workbench.session().secrets().mask();
    match result {
        Ok(value) => Ok(mask.message(&value)),
        Err(failure) => Err(serde_json::from_value(mask.message(&failure)).unwrap_or(failure)),
    }
}

async fn call_in(workbench: &Arc<Workbench>, client: &Client, request: Request) -> Result<Reply> {
    let (console, session) = (workbench.console(), workbench.session());
    let test = |()| Reply::Test;
    let shown = |value| Ok(Reply::Shown(value));
    match request {
        Request::Ping {}
        | Request::CreateSession { .. }
        | Request::ListSessions {}
        | Request::RenameSession { .. }
        | Request::CloseSession {}
        | Request::Watch { .. } => {}
        Request::Execute { code, timeout_ms } => {
            let timeout = timeout_ms.map_or(workbench.timeout(), Duration::from_millis);
            return Ok(Reply::Exact(json!(workbench.execute(&code, timeout).await?)));
        }
        Request::Submit { code } => {
            // Its code goes back into the editor, and is masked already in the way that suits it.
            let submitted = workbench.submit(&code).await;
            let mut reply = session.secrets().mask().message(&submitted);
            reply["code"] = submitted.code.into();
            return Ok(Reply::Exact(reply));
        }
        Request::Cancel {} => workbench.cancel(),
        Request::SendInput(input) => {
            let may_end_a_step = !matches!(input, Input::MouseMove { .. } | Input::Wheel { .. });
            session.send_input(input).await?;
            if may_end_a_step {
                workbench.keep_recorded().await;
            }
        }
        Request::Browse(command) => {
            session.browse(command).await?;
            workbench.keep_recorded().await;
        }
        Request::AnswerPrompt(answer) => {
            session.answer_prompt(answer).await?;
            workbench.keep_recorded().await;
        }
        Request::GetSelectedText {} => return Ok(Reply::Exact(json!({ "text": session.selected_text().await? }))),
        Request::SetAllowEvaluate { allow } => session.set_allow_evaluate(allow),
        Request::ClearCallLog {} => session.log().clear(),
        Request::ClearActivity {} => session.activity().clear(),

        Request::SuggestLocators(spot) => return shown(json!(session.pick(spot).await?)),
        Request::DescribeElement(spot) => return shown(json!({ "element": session.describe(spot).await? })),
        Request::ExplainLocator { code } => return shown(json!(console.explain(&code).await?)),
        Request::PreviewLocator { code } => return shown(json!(console.preview(&code).await?)),
        Request::Complete { code } => return shown(workbench.complete(&code).await?),
        Request::GetAccessibilityTree {} => return shown(json!(session.tree().await?)),
        Request::SetLocatorOrder { order } => session.set_locator_order(&order),

        Request::StartRecording { after } => workbench.start_recording(after).await?,
        Request::StopRecording {} => return shown(json!({ "steps": workbench.stop_recording().await? })),
        Request::GetTest {} => {
            workbench.check_file().await;
            // A secret that has just been typed may not be in the view yet.
            workbench.publish().await;
            return Ok(Reply::Test);
        }
        Request::EditTest(edit) => return workbench.edit_test(edit).await.map(test),
        Request::AddToTest { entry } => return workbench.add_to_test(entry).await.map(test),
        Request::RunTest { kind, through } => return workbench.run_test(kind, through).await.map(test),
        Request::VerifyTest {} => return workbench.verify_test().await.map(test),
        Request::NewTest { name } => return workbench.new_test(&name).await.map(test),
        Request::OpenTest { path } => return workbench.open_test(&path).await.map(test),
        Request::ListTests {} => return shown(json!({ "tests": workbench.list_tests().await })),
        Request::SaveTest { path, overwrite } => {
            return shown(json!({ "path": workbench.save_test(path.as_deref(), overwrite).await? }));
        }
        Request::ExportTest { to } => return Ok(Reply::Exact(json!({ "text": workbench.export_test(&to).await? }))),
        Request::SetSecret { name, value } => workbench.set_secret(&name, &value).await?,
        Request::RemoveSecret { name } => workbench.remove_secret(&name).await?,
        Request::SaveCheckpoint { name } => workbench.save_checkpoint(&name).await?,
        Request::RestoreCheckpoint { name, unless_steps_are_dropped } => {
            workbench.restore_checkpoint(&name, unless_steps_are_dropped).await?
        }
        Request::DeleteCheckpoint { name } => workbench.delete_checkpoint(&name).await?,
        Request::UndoCheckpoint {} => return shown(json!({ "name": workbench.undo_checkpoint().await? })),
        Request::ResumeRun(resume) => workbench.debugger()?.resume(resume).await?,
        // These mask their own text, and must not put variables where the file has none.
        Request::PreviewFix { locator } => {
            return Ok(Reply::Exact(json!(workbench.debugger()?.preview_fix(&locator).await?)));
        }
        Request::InsertSteps { frame, preview } => {
            return Ok(Reply::Exact(json!(workbench.debugger()?.insert_steps(frame, preview).await?)));
        }
        Request::GetSource { path } => {
            return Ok(Reply::Exact(json!({ "text": workbench.debugger()?.source(&path)? })));
        }
        Request::SetBreakpoint { path, line, on } => workbench.debugger()?.set_breakpoint(&path, line, on)?,

        Request::RunGoal { goal, max_steps } => {
            return shown(json!(watch::goal_events(workbench, client, workbench.run_goal(&goal, max_steps)).await?));
        }
        Request::PauseGoal {} => workbench.autopilot().set_paused(true)?,
        Request::ResumeGoal {} => workbench.autopilot().set_paused(false)?,
        Request::AnswerGoal { approve, text } => workbench.autopilot().answer(approve, text)?,
        Request::GetGoal {} => return shown(json!(workbench.autopilot().view())),
        Request::SaveGoalAsTest {} => return workbench.save_goal_as_test().await.map(test),
        Request::SetModel { model, url } => {
            session.ensure_not_held_by(footlight_session::Owner::Autopilot)?;
            workbench.autopilot().set_model(
                model.map(|model| footlight_autopilot::ModelChoice::parse(&model, url.as_deref())).transpose()?,
            );
        }
        Request::DesignTest { name } => return shown(json!({ "reply": workbench.design_test(&name).await? })),
        Request::Say { text } => return shown(json!({ "reply": workbench.converse(Some(&text)).await? })),
        Request::EndConversation {} => workbench.end_conversation().await?,
    }
    shown(json!({}))
}
