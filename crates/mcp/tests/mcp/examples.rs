use askfirst_mcp::json::{Error, canonical, case_twins, verify};
use askfirst_mcp::lines::{Line, Lines};
use askfirst_mcp::message::salvage_id;
use askfirst_mcp::{Connection, FailureKind, Leg, Options, Outcome, Upstream, headers};

#[test]
fn duplicate_keys_are_found_however_they_are_spelled() {
    for text in [
        r#"{"a":1,"a":1}"#,
        r#"[{"x":{"a":1,"b":{},"\u0061":2}}]"#,
        r#"{"😀":1,"\ud83d\uDE00":2}"#,
        r#"{"\ud800":1,"\ud801":2}"#,
        r#"{"/":1,"\/":2}"#,
    ] {
        assert!(
            matches!(verify(text, 8), Err(Error::DuplicateKey(_))),
            "{text}"
        );
    }
    assert_eq!(verify(r#"{"a":{"a":1},"b":[{"a":1},{"a":1}]}"#, 8), Ok(()));
}

#[test]
fn depth_is_bounded_without_recursion() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(verify(&nested(128), 128), Ok(()));
    assert_eq!(verify(&nested(129), 128), Err(Error::TooDeep(128)));
    assert_eq!(verify(&nested(500_000), usize::MAX), Ok(()));
}

#[test]
fn keys_that_go_reads_as_one_are_twins() {
    assert_eq!(
        case_twins(["task", "id", "taſ\u{212a}", "ID"]),
        [("task", "taſ\u{212a}"), ("id", "ID")]
    );
    assert_eq!(case_twins(["straße", "strasse", "a", "b"]), []);
}

#[test]
fn canonical_text_keeps_numbers_and_broken_surrogates_apart() {
    let text =
        r#" { "b" : [ 1.0 , "\u00e9\/\u000A" ] , "\u0061" : { "z":0, "y" : 9007199254740993 } } "#;
    assert_eq!(
        canonical(text).unwrap(),
        r#"{"a":{"y":9007199254740993,"z":0},"b":[1.0,"é/\n"]}"#
    );
    assert_ne!(canonical(r#""\ud800""#), canonical(r#""\ud801""#));
    assert_ne!(canonical(r#""\ud800""#), canonical(r#""\\ud800""#));
}

#[test]
fn an_id_is_salvaged_only_from_the_envelope() {
    let id = |head: &str, tail: &str| {
        salvage_id(head.as_bytes(), tail.as_bytes()).map(|id| id.to_string())
    };
    assert_eq!(
        id(r#"{"jsonrpc":"2.0","id":"a","result":{"te"#, "").as_deref(),
        Some(r#""a""#)
    );
    assert_eq!(
        id(
            r#"{"result":{"id":1,"te"#,
            r#"xt"},"id":7,"jsonrpc":"2.0"}"#
        )
        .as_deref(),
        Some("7")
    );
    assert_eq!(id(r#"{"result":{"id":1,"te"#, r#"xt","id":7}}"#), None);
    assert_eq!(id(r#"{"id":12"#, ""), None);
}

#[test]
fn lines_do_not_depend_on_how_the_bytes_arrive() {
    let input = [b"12345678\r\n".as_slice(), &[b'x'; 2000], b"end\n\n"].concat();
    for size in [1, 3, 700, 5000] {
        let (mut lines, mut found) = (Lines::new(8), Vec::new());
        for mut chunk in input.chunks(size) {
            found.extend(std::iter::from_fn(|| lines.feed(&mut chunk)));
        }
        let [
            Line::Whole(first),
            Line::TooLong { tail, .. },
            Line::Whole(last),
        ] = &found[..]
        else {
            panic!("{found:?}")
        };
        assert!(
            first == b"12345678" && tail.ends_with(b"xend") && tail.len() < 1000 && last.is_empty()
        );
    }
}

#[test]
fn any_text_survives_a_header() {
    for text in [
        "plain",
        "",
        " padded ",
        "Hello, 世界",
        "a\r\nb: c",
        "=?base64?literal?=",
    ] {
        assert_eq!(
            headers::decode(&headers::encode(text).unwrap()).as_deref(),
            Some(text)
        );
    }
}

#[tokio::test]
#[expect(clippy::disallowed_methods, reason = "no server is there to call")]
async fn only_the_tool_caller_sends_a_tool_call() {
    let connection = Connection::Stdio {
        command: "/no/such/program".into(),
        args: vec![],
        env: vec![],
        cwd: None,
    };
    let (upstream, caller) = Upstream::start("absent", connection, Options::default());
    for method in ["tools/call", " Tools/Call"] {
        let requested = upstream
            .request(method, Leg::default())
            .await
            .into_result()
            .unwrap_err();
        let notified = upstream.notify(method, Leg::default()).await.unwrap_err();
        assert!(requested.message.contains("permit") && notified.message.contains("permit"));
    }
    let Outcome::Failed(failure) = caller.call("any", "{}", Leg::default()).await else {
        panic!("it ran")
    };
    assert!(
        failure.kind == FailureKind::Unreachable
            && failure.message.contains("could not be started")
    );
    upstream.shutdown().await;
}
