//! What each method of `/ws` does.

#![expect(clippy::unit_arg, reason = "the reply of a method checks that its work gives what was declared")]

use super::client::Client;
use super::{App, watch};
use footlight_autopilot::ModelChoice;
use footlight_protocol::Failure;
use footlight_protocol::agent::AgentRequest;
use footlight_protocol::methods::*;
use footlight_protocol::panels::{Devices, Routes};
use footlight_protocol::texts::Exact;
use footlight_protocol::view::Input;
use footlight_session::{Mask, Owner, Redacted, RedactedJson, Result};
use footlight_suite::Workbench;
use std::sync::Arc;
use std::time::Duration;

pub type Answer = std::result::Result<RedactedJson, Redacted<Failure>>;

/// For a failure outside any session, which knows no secret.
pub fn refusal(failure: Failure) -> Redacted<Failure> {
    Mask::default().redact(failure)
}

fn reply<M: Method>(_params: &M, result: impl Into<M::Result>) -> RedactedJson {
    Mask::default().redact(result.into()).to_json()
}

pub async fn call(app: &Arc<App>, client: &Arc<Client>, session_id: Option<&str>, request: Request) -> Answer {
    let sessions = &app.sessions;
    Ok(match &request {
        Request::Ping(it) => reply(it, ()),
        Request::CreateSession(it) => {
            let session_id = sessions.create(it.name.clone(), it.base_url.clone()).await.map_err(refusal)?;
            reply(it, CreatedSession { session_id })
        }
        Request::ListSessions(it) => reply(it, SessionList { sessions: sessions.list() }),
        Request::RenameSession(it) => reply(it, sessions.rename(session_id, &it.name).await.map_err(refusal)?),
        Request::CloseSession(it) => reply(it, sessions.close(session_id).await.map_err(refusal)?),
        Request::Watch(it) => {
            let ended = client.restart_watch();
            let workbench = sessions.get(session_id).await.map_err(refusal)?;
            let events = watch::stream(app.clone(), workbench, client.clone(), it.pictures == Some(true));
            tokio::spawn(ended.run_until_cancelled_owned(events));
            reply(it, Watched { shop_url: app.shop.clone() })
        }
        _ => {
            let workbench = sessions.get(session_id).await.map_err(refusal)?;
            let result = call_in(&workbench, client, &request).await;
            let mask = workbench.session().secrets().mask();
            return result.map_err(|failure| match request {
                Request::Execute(_) => mask.redact(Exact(failure)).exact(),
                _ => mask.redact(failure),
            });
        }
    })
}

pub async fn call_agent(
    app: &App,
    client: &Arc<Client>,
    session_id: Option<String>,
    request: AgentRequest,
    timeout: Option<Duration>,
) -> Answer {
    let workbench = app.sessions.get(session_id.as_deref()).await.map_err(refusal)?;
    let session_id = session_id.unwrap_or_else(|| super::sessions::DEFAULT.to_owned());
    match request {
        AgentRequest::SubscribeErrors(it) => {
            let errors = watch::errors(workbench.session().clone(), session_id.clone(), client.clone());
            tokio::spawn(client.restart_errors(session_id).run_until_cancelled_owned(errors));
            Ok(reply(&it, ()))
        }
        AgentRequest::UnsubscribeErrors(it) => Ok(reply(&it, client.end_errors(&session_id))),
        // An action must not keep the session's turn for a client that has left.
        request => {
            let answer = client.gone().run_until_cancelled(workbench.answer_agent(request, timeout)).await;
            let answer = answer.unwrap_or(Err(footlight_driver::Error::Cancelled.into()));
            answer.map_err(|failure| workbench.session().secrets().mask().redact(failure))
        }
    }
}

async fn call_in(workbench: &Arc<Workbench>, client: &Client, request: &Request) -> Result<RedactedJson> {
    use Request::*;
    let (console, session, autopilot) = (workbench.console(), workbench.session(), workbench.autopilot());
    let secrets = session.secrets();
    let then_test = |()| workbench.test();
    Ok(match request {
        Ping(_) | CreateSession(_) | ListSessions(_) | RenameSession(_) | CloseSession(_) | Watch(_) => {
            return Err(footlight_protocol::invalid("That method is not one of a session's."));
        }
        Execute(it) => {
            let timeout = it.timeout_ms.map_or(workbench.timeout(), Duration::from_millis);
            secrets.reply(it, Exact(workbench.execute(&it.code, timeout).await?))
        }
        Submit(it) => secrets.reply(it, workbench.submit(&it.code).await),
        Cancel(it) => secrets.reply(it, workbench.cancel()),
        SetAllowEvaluate(it) => secrets.reply(it, session.set_allow_evaluate(it.allow)),
        ClearCallLog(it) => {
            session.log().clear_timeline();
            secrets.reply(it, session.log().clear())
        }
        ClearActivity(it) => secrets.reply(it, session.activity().clear(it.only)),

        SendInput(it) => {
            session.send_input(it.0.clone()).await?;
            let may_end_a_step = !matches!(it.0, Input::MouseMove { .. } | Input::Wheel { .. });
            if may_end_a_step {
                workbench.keep_recorded().await;
            }
            secrets.reply(it, ())
        }
        Browse(it) => {
            session.browse(it.0.clone()).await?;
            secrets.reply(it, workbench.keep_recorded().await)
        }
        AnswerPrompt(it) => {
            session.answer_prompt(it.0.clone()).await?;
            secrets.reply(it, workbench.keep_recorded().await)
        }
        GetSelectedText(it) => secrets.reply(it, Exact(Text { text: session.selected_text().await? })),
        GetCopiedText(it) => secrets.reply(it, Exact(Text { text: session.copied_text().await? })),
        DismissDownload(it) => secrets.reply(it, session.dismiss_download(it.download)),

        SuggestLocators(it) => secrets.reply(it, session.pick(it.0).await?),
        DescribeElement(it) => secrets.reply(it, DescribedElement { element: session.describe(it.0).await? }),
        ExplainLocator(it) => secrets.reply(it, console.explain(&it.code).await?),
        PreviewLocator(it) => secrets.reply(it, console.preview(&it.code).await?),
        Complete(it) => secrets.reply(it, workbench.complete(&it.code).await?),
        GetAccessibilityTree(it) => secrets.reply(it, session.tree(it.search.as_deref().unwrap_or_default()).await?),
        InspectElement(it) => secrets.reply(it, session.element_internals(it.element).await?),
        GetRequest(it) => secrets.reply(it, session.request_details(it.request).await?),
        GetProperties(it) => secrets.reply(it, session.properties(it.object).await?),
        GetStorage(it) => secrets.reply(it, session.storage().await?),
        ListRoutes(it) => secrets.reply(it, Routes { routes: console.routes(None).await? }),
        RemoveRoute(it) => secrets.reply(it, Routes { routes: console.routes(Some(it.route)).await? }),
        ListDevices(it) => secrets.reply(it, Devices { devices: footlight_driver::device_names() }),
        Emulate(it) => secrets.reply(it, session.emulate(it.device.as_deref(), it.viewport).await?),
        SetLocatorOrder(it) => secrets.reply(it, session.set_locator_order(&it.order).await),

        GetTimeline(it) => secrets.reply(it, session.timeline()),
        ShowSnapshot(it) => match it.action {
            Some(action) => secrets.reply(it, session.show_snapshot(action, it.phase.unwrap_or_default()).await?),
            None => secrets.reply(it, session.show_live_page().await),
        },
        SaveTrace(it) => {
            session.save_trace(it.path.as_ref(), &session.name()).await?;
            secrets.reply(it, SavedTest { path: it.path.clone() })
        }
        ChooseTrace(it) => secrets.reply(it, session.choose_trace(it.index).await?),
        GetLocatorHistory(it) => match console.read_locator(&it.code).await? {
            Some(locator) => secrets.reply(it, session.locator_history(locator.steps()).await?),
            None => secrets.reply(it, footlight_protocol::timeline::LocatorHistory::default()),
        },
        SaveFix(it) => secrets.reply(it, workbench.fix_traced_call(&it.locator, true).await?),
        PreviewFix(it) if session.has_trace() => {
            secrets.reply(it, workbench.fix_traced_call(&it.locator, false).await?)
        }

        StartRecording(it) => secrets.reply(it, workbench.start_recording(it.after).await?),
        StopRecording(it) => secrets.reply(it, RecordedSteps { steps: workbench.stop_recording().await? }),
        GetTest(it) => {
            workbench.check_file().await;
            // A secret that has just been typed may not be in the view yet.
            workbench.publish().await;
            secrets.reply(it, workbench.test())
        }
        EditTest(it) => secrets.reply(it, workbench.edit_test(it.0.clone()).await.map(then_test)?),
        AddToTest(it) => secrets.reply(it, workbench.add_to_test(it.entry).await.map(then_test)?),
        RunTest(it) => {
            secrets.reply(it, workbench.run_test(it.kind.unwrap_or_default(), it.through).await.map(then_test)?)
        }
        AddAssertion(it) => secrets.reply(it, workbench.add_assertion(&it.code).await.map(then_test)?),
        VerifyTest(it) => secrets.reply(it, workbench.verify_test(it.slow == Some(true)).await.map(then_test)?),
        NewTest(it) => {
            secrets.reply(it, workbench.new_test(it.name.as_deref().unwrap_or_default()).await.map(then_test)?)
        }
        OpenTest(it) => secrets.reply(it, workbench.open_test(&it.path).await.map(then_test)?),
        ListTests(it) => secrets.reply(it, TestList { tests: workbench.list_tests().await }),
        SaveTest(it) => {
            let path = workbench.save_test(it.path.as_deref(), it.overwrite == Some(true)).await?;
            secrets.reply(it, SavedTest { path })
        }
        ExportTest(it) => {
            secrets.reply(it, Exact(Text { text: workbench.export_test(&it.to, it.steps.as_deref()).await? }))
        }
        SetSecret(it) => secrets.reply(it, workbench.set_secret(&it.name, &it.value).await?),
        RemoveSecret(it) => secrets.reply(it, workbench.remove_secret(&it.name).await?),

        SaveCheckpoint(it) => secrets.reply(it, workbench.save_checkpoint(&it.name).await?),
        RestoreCheckpoint(it) => {
            secrets.reply(it, workbench.restore_checkpoint(&it.name, it.unless_steps_are_dropped == Some(true)).await?)
        }
        DeleteCheckpoint(it) => secrets.reply(it, workbench.delete_checkpoint(&it.name).await?),
        UndoCheckpoint(it) => secrets.reply(it, RestoredCheckpoint { name: workbench.undo_checkpoint().await? }),

        ResumeRun(it) => secrets.reply(it, workbench.debugger()?.resume(it.0.clone()).await?),
        PreviewFix(it) => secrets.reply(it, workbench.debugger()?.preview_fix(&it.locator).await?),
        InsertSteps(it) => {
            let frame = it.frame.unwrap_or_default();
            secrets.reply(it, workbench.debugger()?.insert_steps(frame, it.preview == Some(true)).await?)
        }
        GetSource(it) => secrets.reply(it, Text { text: workbench.debugger()?.source(&it.path)? }),
        SetBreakpoint(it) => secrets.reply(it, workbench.debugger()?.set_breakpoint(&it.path, it.line, it.on)?),

        RunGoal(it) => {
            secrets.reply(it, watch::goal_events(workbench, client, workbench.run_goal(&it.goal, it.max_steps)).await?)
        }
        PauseGoal(it) => secrets.reply(it, autopilot.set_paused(true)?),
        ResumeGoal(it) => secrets.reply(it, autopilot.set_paused(false)?),
        AnswerGoal(it) => secrets.reply(it, autopilot.answer(it.approve, it.text.clone())?),
        GetGoal(it) => secrets.reply(it, autopilot.view()),
        SaveGoalAsTest(it) => secrets.reply(it, workbench.save_goal_as_test().await.map(then_test)?),
        SetModel(it) => {
            session.ensure_not_held_by(Owner::Autopilot)?;
            let choice = it.model.as_ref().map(|model| ModelChoice::parse(model, it.url.as_deref())).transpose()?;
            secrets.reply(it, autopilot.set_model(choice))
        }
        DesignTest(it) => secrets.reply(it, ConversationReply { reply: workbench.design_test(&it.name).await? }),
        Say(it) => secrets.reply(it, ConversationReply { reply: workbench.converse(Some(&it.text)).await? }),
        EndConversation(it) => secrets.reply(it, workbench.end_conversation().await?),
    })
}
