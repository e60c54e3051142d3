//! A server's side of the machines that have joined it: their terms, their records, and their asks.

use std::time::Duration;

use askfirst_policy::Facts;
use askfirst_store::calls::{Decider, Door, Runner, Status};
use askfirst_store::credentials::{Credential, Kind};
use askfirst_store::log::Record;
use askfirst_store::machine_logs::Stretch;
use askfirst_store::machines::Machine;
use askfirst_store::{Tx, rfc3339};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::authority;
use crate::authority::directory::check_name;
use crate::authority::holder::Holder;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::request::{RELEASED_BY_TEAM, Request};
use crate::call::view::CallView;
use crate::call::{facts, millis};
use crate::pipeline::Pipeline;
use crate::pipeline::submit::Step;
use crate::pipeline::wait::Waiter;
use crate::team::wire::{Ask, Batch, CheckIn, Entry, Receipt, Reply, Terms};

#[derive(Serialize, ToSchema)]
#[schema(as = Machine)]
pub struct MachineView {
    pub id: String,
    pub name: String,
    pub person: String,
    pub agent: String,
    /// `joined`, `left`, or `revoked`, as with a key that has expired.
    pub status: &'static str,
    pub key_id: String,
    /// The version that it last said it holds.
    pub policy_version: Option<i64>,
    pub policy: Option<String>,
    pub joined_at: String,
    pub heard_at: String,
}

/// A key that a machine has made, for its person to vouch for.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MachineKey {
    pub name: String,
    /// The key's digest. The key itself never leaves the machine but to be used.
    pub digest: String,
}

/// What the holder of one agent's key may do for one machine.
pub struct Machines<'a> {
    pipeline: &'a Pipeline,
    caller: Caller,
    agent: String,
    id: String,
}

impl From<Machine> for MachineView {
    fn from(it: Machine) -> Self {
        Self {
            status: match (it.left_at, it.has_key) {
                (Some(_), _) => "left",
                (None, false) => "revoked",
                (None, true) => "joined",
            },
            id: it.id,
            name: it.name,
            person: it.person,
            agent: it.agent,
            key_id: it.key_id,
            policy_version: it.version,
            policy: it.policy,
            joined_at: rfc3339(it.joined_at),
            heard_at: rfc3339(it.heard_at),
        }
    }
}

/// Makes it a key of the agent that `machines.agent` names, for the person who is signed in. Gives that agent.
pub async fn vouch_for(pipeline: &Pipeline, holder: &Holder, new: MachineKey) -> Result<String> {
    holder.voter()?;
    let policy = pipeline.registry().policy();
    let agent = policy.settings().machines.agent.clone().ok_or_else(|| {
        Error::Forbidden("this server's policy has no `machines.agent`, so joining takes an agent's key from an admin".into())
    })?;
    let caller = holder.caller(&policy, Some(agent.clone()))?;
    check_name("a machine's name", &new.name)?;
    if new.digest.len() != 64 || !new.digest.bytes().all(|it| it.is_ascii_hexdigit()) {
        return Err(Error::Invalid(
            "`digest` must be 64 hexadecimal digits".into(),
        ));
    }
    let work = pipeline.store().write(move |tx| {
        let person = authority::caller_now(tx, &caller)?.person;
        let key = Credential {
            agent: Some(agent.clone()),
            label: Some(new.name),
            ..Credential::new(Kind::Key, &person, &person, tx.now())
        };
        if !tx.add_machine_key(&key, &new.digest)? {
            return Err(Error::Conflict("this request to join has been used".into()));
        }
        let decider = Decider::Person(person.clone()).to_string();
        let what = format!("{}, for the agent {agent}", key.id);
        tx.announce_person(&decider, "key_created", &person, what);
        Ok(agent)
    });
    work.await
}

impl<'a> Machines<'a> {
    pub fn of(pipeline: &'a Pipeline, holder: &Holder, id: String) -> Result<Self> {
        let Some(agent) = holder.agent.clone() else {
            return Err(Error::Forbidden(
                "a machine joins with an agent's key, since a person's key could decide calls; make one with `askfirst keys create --for NAME --agent AGENT`".into(),
            ));
        };
        check_name("a machine's id", &id)?;
        Ok(Self {
            caller: holder.caller(&pipeline.registry().policy(), None)?,
            pipeline,
            agent,
            id,
        })
    }

    /// The first one joins.
    pub async fn check_in(self, said: CheckIn) -> Result<Terms> {
        check_name("a machine's name", &said.name)?;
        said.policy
            .iter()
            .try_for_each(|it| check_name("a digest", it))?;
        let registry = self.pipeline.registry();
        let (version, snapshot) = registry.version_in_force().await?;
        let is_held = said.policy.as_ref() == Some(&snapshot.digest);
        let store = self.pipeline.store();
        let caller = authority::current_caller(store, &self.caller).await?;
        let machine = Machine {
            id: self.id,
            name: said.name,
            person: caller.person.clone(),
            person_id: caller.person_key().to_owned(),
            agent: self.agent.clone(),
            key_id: caller.key_id.clone().unwrap_or_default(),
            policy: said.policy,
            version: said.version,
            joined_at: 0,
            heard_at: 0,
            left_at: None,
            has_key: true,
        };
        if !store.try_check_in(machine.clone()).await? {
            store
                .write(move |tx| join(tx, &self.caller, machine))
                .await?;
        }
        Ok(Terms {
            document: (!is_held).then(|| snapshot.policy.part_for(&self.agent)),
            person: caller.person,
            agent: self.agent,
            roles: caller.roles,
            offline_seconds: snapshot.policy.settings().machines.offline_for.as_secs(),
            version,
            policy: snapshot.digest.clone(),
        })
    }

    pub async fn leave(self) -> Result<MachineView> {
        let (caller, id) = (self.caller, self.id);
        let work = self.pipeline.store().write(move |tx| {
            let mut machine = own(tx.machine(&id)?, &caller)?;
            if machine.left_at.is_none() {
                machine.left_at = Some(tx.now());
                tx.save_machine(&machine)?;
                note(tx, "machine_left", &machine);
            }
            Ok(machine.into())
        });
        work.await
    }

    /// Adds the records that the log lacks, and moves the log's end, in one commit.
    pub async fn receive(self, batch: Batch) -> Result<Receipt> {
        check_name("a log's id", &batch.log)?;
        let machine = self.machine().await?;
        let mut last = batch.after;
        let mut records = Vec::new();
        for entry in &batch.records {
            if entry.seq <= last || entry.seq > batch.through {
                return Err(Error::Invalid(
                    "records must be in order, past `after` and up to `through`".into(),
                ));
            }
            last = entry.seq;
            records.push((entry.seq, stamped(entry, &machine, &self.caller)));
        }
        let stretch = Stretch {
            machine: machine.id,
            log: batch.log,
            after: batch.after,
            through: batch.through,
            records,
        };
        let through = self.pipeline.store().receive(stretch).await?;
        Ok(Receipt { through })
    }

    /// Judges the call by the machine's facts. An equal one that is approved is released, once.
    pub async fn ask(self, ask: Ask) -> Result<Reply> {
        let machine = self.machine().await?;
        check_name("a tool's name", &ask.tool)?;
        let arguments = RawValue::from_string(ask.arguments)?;
        let mut request = Request::new(Door::Hook, self.caller.clone(), ask.tool, Some(arguments));
        request.host_server = ask.server;
        request.no_approver = ask.no_approver;
        request.trail = ask.trail;
        request.facts = Facts {
            machine: Some(label(&machine)),
            ..ask.facts
        };
        let facts = request.facts.clone();
        let mut step = self.pipeline.submit(request).await?;
        if let Step::Waiting(call) = &step {
            step = self.collect(&call.id, &facts).await?;
        }
        let (released, call) = match step {
            Step::Release(call) => (true, call),
            Step::Waiting(call) | Step::Settled(call) | Step::Prompt(call) => (false, Some(call)),
            Step::Run(_) => return Err(Error::Invalid("a machine runs its own calls".into())),
        };
        Ok(Reply {
            released,
            call: call.map(|call| *call),
        })
    }

    /// Waits for an answer, and releases nothing.
    pub async fn watch(self, id: &str, hold: Duration) -> Result<CallView> {
        self.machine().await?;
        let (parked, _) = self
            .pipeline
            .own_call(id, &self.caller, Runner::Host)
            .await?;
        if !hold.is_zero() {
            self.pipeline
                .store()
                .mark_waiting(id.to_owned(), millis(hold));
        }
        let call = self
            .pipeline
            .observe(id, hold, |call| call.status != Status::Pending)
            .await?;
        self.pipeline.check_key(&self.caller).await?;
        if call.status.is_settled() {
            // Once the machine has had the outcome, an equal call is a new one.
            self.collect(id, &facts::restored(&parked.details.facts)?)
                .await?;
        }
        Ok(call)
    }

    async fn collect(&self, id: &str, facts: &Facts) -> Result<Step> {
        let waiter = Waiter::new(&self.caller, facts, Runner::Host, Duration::ZERO);
        self.pipeline.wait(id, waiter).await
    }

    async fn machine(&self) -> Result<Machine> {
        own(
            self.pipeline.store().machine(self.id.clone()).await?,
            &self.caller,
        )
    }
}

fn join(tx: &mut Tx<'_>, caller: &Caller, mut machine: Machine) -> Result<()> {
    let caller = authority::caller_now(tx, caller)?;
    let before = tx.machine(&machine.id)?;
    let before = before.map(|it| own(Some(it), &caller)).transpose()?;
    machine.joined_at = tx.now();
    machine.heard_at = tx.now();
    tx.save_machine(&machine)?;
    if before.is_none_or(|it| it.left_at.is_some()) {
        note(tx, "machine_joined", &machine);
    }
    Ok(())
}

fn own(machine: Option<Machine>, caller: &Caller) -> Result<Machine> {
    let machine = machine.filter(|it| it.person_id == caller.person_key());
    machine.ok_or_else(|| Error::Forbidden("no machine of yours has this id".into()))
}

/// Host names repeat, so the end of the id goes with it.
fn label(machine: &Machine) -> String {
    let end = machine.id.get(machine.id.len().saturating_sub(6)..);
    format!("{} ({})", machine.name, end.unwrap_or_default())
}

fn note(tx: &mut Tx<'_>, event: &str, machine: &Machine) {
    let mut record = Record {
        person: Some(machine.person.clone()),
        agent: Some(machine.agent.clone()),
        ..Record::new(event)
    };
    record.facts.machine = Some(label(machine));
    tx.log(record);
}

/// Whose a record is comes from the key, whatever the record says.
fn stamped(entry: &Entry, machine: &Machine, caller: &Caller) -> Record {
    #[derive(Deserialize)]
    struct Made {
        at: String,
    }
    let mut record = serde_json::from_str(&entry.record).unwrap_or_else(|error| Record {
        reason: Some(format!("record {}: {error}", entry.seq)),
        ..Record::new("unreadable")
    });
    record.made_at = serde_json::from_str::<Made>(&entry.record)
        .ok()
        .map(|it| it.at);
    record.facts.machine = Some(label(machine));
    record.person = Some(caller.person.clone());
    record.agent = caller.agent.clone();
    record.roles = caller.roles.clone();
    // PostgreSQL cannot index a long one, and would refuse the whole commit.
    record.call_id = record.call_id.filter(|id| check_name("an id", id).is_ok());
    record.waited_ms = record.waited_ms.map(|it| it.max(0));
    if record
        .decider
        .as_ref()
        .is_some_and(|it| it.starts_with("person:"))
    {
        record.decider = Some(Decider::Person(caller.person.clone()).to_string());
    }
    // Its decision is in this log already.
    if record.event == "decided" && record.flags.iter().any(|it| it == RELEASED_BY_TEAM) {
        record.event = "collected".into();
    }
    record
}
