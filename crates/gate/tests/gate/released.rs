//! A program written against the documented items of 0.1.0. It must compile, and work, in every later release.

use std::time::Duration;

use askfirst_gate::{
    Answer, Ballot, Because, CallView, Caller, Card, Claimed, Config, Desk, Door, EarlierRun,
    Error, Field, Gate, GrantRequest, GrantView, Location, Mode, Options, Request, Requirement,
    Status, Voter,
};
use serde_json::value::RawValue;
use tempfile::TempDir;

const POLICY: &str = "
tools: {refund: {does: destroy}}
rules: [{name: managers, tool: refund, then: ask, approvers: {roles: [manager]}}]
";

fn json(text: &str) -> Option<Box<RawValue>> {
    Some(RawValue::from_string(text.into()).unwrap())
}

fn refund(door: Door) -> Request {
    // Neither this person nor the approver is one of the store's.
    let mut request = Request::new(
        door,
        Caller::new(None, "clerk", Vec::new()),
        "refund",
        json(r#"{"cents":5}"#),
    );
    (request.tainted, request.direct, request.no_approver) = (false, false, false);
    (request.context, request.snapshot, request.job) = (json("1"), json("2"), json("{}"));
    request.idempotency_key = None;
    request
}

async fn open(folder: &TempDir, mode: Mode) -> Result<(Gate, Location), Error> {
    let path = folder.path().join("askfirst.yaml");
    std::fs::write(&path, POLICY).unwrap();
    let store = Location::parse(folder.path().join("store.db").to_str().unwrap());
    let mut options = Options::new(mode);
    options.only_server = None;
    Ok((
        Gate::open(Config::load(path)?, store.clone(), options).await?,
        store,
    ))
}

#[tokio::test]
async fn a_program_parks_approves_claims_and_reports() -> Result<(), Error> {
    let folder = TempDir::new().unwrap();
    let (gate, store) = open(&folder, Mode::Serve).await?;
    let parked: CallView = gate.call(refund(Door::Api)).await?;
    assert_eq!(
        (parked.status, parked.door.as_str()),
        (Status::Pending, "api")
    );
    assert!(parked.explanation().contains("NOT run") && parked.edit_note().is_none());
    let [Requirement { missing: 1, .. }] = &parked.approvers[..] else {
        panic!()
    };
    let (Card { arguments, .. }, [Because { .. }, ..]) = (&parked.card, &parked.because[..]) else {
        panic!()
    };
    assert!(matches!(&arguments[..], [Field { name, .. }] if name == "cents"));

    let desk = Desk::open(store).await?;
    assert_eq!(desk.pending(None, 10).await?[0].id, parked.id);
    let mut ballot = Ballot::new(Answer::Approve);
    ballot.grant = Some(GrantRequest::new("1h"));
    let stranger = desk
        .decide(
            &parked.id,
            Voter::person("other", Vec::new(), true),
            ballot.clone(),
        )
        .await;
    assert!(matches!(stranger, Err(Error::Forbidden(_))));
    desk.decide(
        &parked.id,
        Voter::person("manager", vec!["manager".into()], true),
        ballot,
    )
    .await?;
    gate.observe(&parked.id, Duration::from_secs(5), |call| {
        call.status == Status::Approved
    })
    .await?;

    let Claimed {
        call,
        snapshot,
        lease,
        lease_seconds,
        ..
    } = gate.claim(&parked.id).await?;
    assert_eq!(
        (call.arguments.get(), snapshot.unwrap().get(), lease_seconds),
        (r#"{"cents":5}"#, "2", 15)
    );
    assert!(matches!(
        gate.claim(&parked.id).await,
        Err(Error::WrongStatus(Status::Running, _))
    ));
    gate.renew(&parked.id, &lease).await?;
    assert_eq!(
        gate.report(&parked.id, &lease, json("true"), false)
            .await?
            .status,
        Status::Succeeded
    );

    let [GrantView { id, .. }] = &gate.desk().grants().await?[..] else {
        panic!()
    };
    desk.revoke(id, Voter::owner()).await?;
    let again = gate.call(refund(Door::Api)).await?;
    assert!(matches!(&again.earlier, Some(EarlierRun { id, .. }) if *id == parked.id));
    gate.withdraw(&again.id).await?;
    assert_eq!(desk.get(&again.id).await?.status, Status::Withdrawn);

    assert!(gate.managing_file().await.is_some() && gate.newest_version().await?.number == 1);
    gate.drain();
    gate.shutdown(Duration::ZERO).await
}

#[tokio::test]
async fn a_program_can_stand_in_for_a_hook() -> Result<(), Error> {
    let folder = TempDir::new().unwrap();
    let (gate, _) = open(&folder, Mode::Hook).await?;
    let request = Request::new(
        Door::Hook,
        Caller::local(None, Vec::new()),
        "shell",
        json(r#"{"command":"ls"}"#),
    );
    assert_eq!(gate.call(request).await?.status, Status::Released);
    assert!(Config::wrapping("server", &[]).is_ok());
    Ok(())
}
