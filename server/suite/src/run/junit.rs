//! A run as JUnit XML.

use super::results::{Attempt, CaseResult, Outcome, Report};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestRerun, TestSuite};

impl Report {
    pub fn junit(&self) -> String {
        let mut report = quick_junit::Report::new("footlight");
        report.set_time(self.duration);
        for results in self
            .results
            .chunk_by(|one, other| one.case.file == other.case.file && one.case.project == other.case.project)
        {
            let mut suite = TestSuite::new(results[0].case.file.as_str());
            suite.set_time(results.iter().map(CaseResult::duration).sum());
            suite.extra.extend(
                Some(&results[0].case.project)
                    .filter(|name| !name.is_empty())
                    .map(|name| ("hostname".into(), name.into())),
            );
            suite.add_test_cases(results.iter().map(|result| self.test_case(result)));
            report.add_test_suite(suite);
        }
        if let Some(cause) = &self.cut_short {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(cause.as_str());
            let mut suite = TestSuite::new("footlight");
            suite.add_test_case(TestCase::new("The run as a whole", status));
            report.add_test_suite(suite);
        }
        report.to_string().unwrap_or_default()
    }

    fn test_case(&self, result: &CaseResult) -> TestCase {
        let describe = |attempt: &Attempt| {
            let text = attempt.errors.iter().map(|fault| fault.text(&self.mask)).collect::<Vec<_>>().join("\n\n");
            (text.lines().next().unwrap_or_default().to_owned(), text)
        };
        let mut failed: Vec<_> = result.attempts.iter().filter(|attempt| attempt.has_failed()).collect();
        let mut status = match result.outcome() {
            Outcome::Passed | Outcome::Flaky => TestCaseStatus::success(),
            Outcome::Skipped | Outcome::NotRun => TestCaseStatus::skipped(),
            Outcome::Failed => {
                let (last, mut status) = (failed.pop(), TestCaseStatus::non_success(NonSuccessKind::Failure));
                let (message, text) = last.map(describe).unwrap_or_default();
                status.set_message(message).set_description(text);
                status.set_type(
                    last.and_then(|it| it.errors.first())
                        .map(|fault| fault.failure.code.to_string())
                        .unwrap_or_default(),
                );
                status
            }
        };
        status.add_reruns(failed.into_iter().map(|attempt| {
            let ((message, text), mut rerun) = (describe(attempt), TestRerun::new(NonSuccessKind::Failure));
            rerun.set_message(message).set_description(text).set_time(attempt.duration);
            rerun
        }));
        let mut case = TestCase::new(self.mask.text(&result.case.title()), status);
        case.set_classname(result.case.file.as_str()).set_time(result.duration());
        let lines = |texts: Vec<&str>| Some(self.mask.text(&texts.join("\n")).into()).filter(|_| !texts.is_empty());
        case.system_out = lines(result.attempts.iter().flat_map(|it| &it.output).map(String::as_str).collect());
        case.system_err = lines(result.attempts.iter().flat_map(|it| &it.page_errors).map(String::as_str).collect());
        case
    }
}
