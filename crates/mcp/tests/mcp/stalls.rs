//! A stdio server that does not read while it works.

use std::time::Duration;

use askfirst_mcp::{Client, Connection, Era, Leg, Options, Outcome, Raw, Stall, Upstream};

/// Its `work` comes after it has read one request, and before it answers that and the next.
fn server(work: &str, busy: Duration) -> Upstream {
    let script = format!(
        r#"answer() {{ echo "{{\"jsonrpc\":\"2.0\",\"id\":$1,$2}}"; }}
        read _; answer 1 '"error":{{"code":-32601,"message":"no"}}'
        read _; answer 2 '"result":{{"protocolVersion":"2025-11-25"}}'
        read _; read _; {work}; answer 3 '"result":{{}}'
        read _; answer 4 '"result":{{}}'; read _"#
    );
    let connection = Connection::Stdio {
        command: "/bin/sh".into(),
        args: vec!["-c".into(), script],
        env: Vec::new(),
        cwd: None,
    };
    let idle = Duration::from_secs(1);
    let options = Options {
        stall: Stall { idle, busy },
        ..Options::default()
    };
    Upstream::start("slow", connection, options).0
}

async fn ask(server: &Upstream) -> Outcome {
    let client = Client::new(Era::Old, Raw::EMPTY_OBJECT, None, "test".into(), None);
    let leg = Leg {
        client: Some(client.into()),
        ..Leg::default()
    };
    server.request("prompts/get", leg).await
}

#[tokio::test]
async fn one_that_is_at_work_keeps_its_process() {
    let server = server("sleep 3", Duration::from_secs(600));
    let outcomes = tokio::join!(ask(&server), ask(&server));
    server.shutdown().await;
    assert!(
        matches!(outcomes, (Outcome::Result(_), Outcome::Result(_))),
        "{outcomes:?}"
    );
}

#[tokio::test]
async fn one_that_hangs_in_a_request_ends_it_as_maybe_sent() {
    let server = server("sleep 300", Duration::from_secs(3));
    let outcome = ask(&server).await;
    server.shutdown().await;
    let failure = outcome.into_result().unwrap_err();
    assert!(
        failure.may_have_run() && failure.message.contains("read nothing"),
        "{failure}"
    );
}
