//! What is remembered of servers' tools: their pinned definitions, and whom they were refused to.

use serde_json::json;

use crate::{Db, Millis, Result, Store, Tx};

/// The setting that changes with a pin, a refusal or a sign-in, so that one small read tells whether to load them.
const EPOCH: &str = "pins_epoch";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pin {
    pub server: String,
    pub tool: String,
    /// The definition when first seen or last accepted; `None` for a tool that was added since.
    pub accepted: Option<String>,
    /// What the server offers now; `None` for a tool that it removed.
    pub seen: Option<String>,
    /// It has been offered under its name, and keeps that against another server's tool.
    pub holds_name: bool,
}

/// A tool that its server refused to one person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    pub person: String,
    pub server: String,
    pub tool: String,
    /// It holds only while this version of the policy does.
    pub policy: String,
    pub expires_at: Millis,
}

/// A row under this impossible tool name marks a server as seen, even one that offered no tools.
const SEEN_MARK: &str = "";

impl Db {
    pub fn pins(&mut self, server: Option<&str>) -> Result<Vec<Pin>> {
        let conditions: [(&str, &dyn crate::Param); 2] =
            [("server =", &server), ("tool <>", &SEEN_MARK)];
        let select = "SELECT server, tool, accepted, seen, holds_name FROM pins";
        self.search(
            select,
            &conditions,
            "ORDER BY server, tool",
            u32::MAX,
            |mut row| {
                let (server, tool) = (row.text()?, row.text()?);
                Ok(Pin {
                    server,
                    tool,
                    accepted: row.maybe_text()?,
                    seen: row.maybe_text()?,
                    holds_name: row.int()? == 1,
                })
            },
        )
    }

    fn refusals(&mut self) -> Result<Vec<Refusal>> {
        let now = self.now()?;
        let sql =
            "SELECT person, server, tool, policy, expires_at FROM refusals WHERE expires_at > $1";
        self.all(sql, &[&now], |mut row| {
            Ok(Refusal {
                person: row.text()?,
                server: row.text()?,
                tool: row.text()?,
                policy: row.text()?,
                expires_at: row.int()?,
            })
        })
    }
}

/// All that is remembered of servers' tools, as of one epoch.
pub struct Remembered {
    pub epoch: Option<String>,
    pub pins: Vec<Pin>,
    pub refusals: Vec<Refusal>,
    pub now: Millis,
}

impl Store {
    pub async fn pins(&self) -> Result<Vec<Pin>> {
        self.read(|db| db.pins(None)).await
    }

    /// `None` if the epoch is still the `known` one.
    pub async fn pins_since(
        &self,
        known: Option<String>,
        server: Option<String>,
    ) -> Result<Option<Remembered>> {
        self.read(move |db| {
            let epoch = db.setting(EPOCH)?;
            if epoch == known {
                return Ok(None);
            }
            Ok(Some(Remembered {
                epoch,
                pins: db.pins(server.as_deref())?,
                refusals: db.refusals()?,
                now: db.now()?,
            }))
        })
        .await
    }

    /// Records the `(name, definition)` of each tool that a server offers. A server's first list is accepted whole.
    pub async fn observe_tools(
        &self,
        server: String,
        offered: Vec<(String, String)>,
    ) -> Result<()> {
        self.write(move |tx| tx.observe_tools(&server, &offered))
            .await
    }

    /// The refusal ends `lifetime` from now.
    pub async fn add_refusal(&self, refusal: Refusal, lifetime: Millis) -> Result<()> {
        self.write(move |tx| {
            tx.add_refusal(&Refusal {
                expires_at: tx.now() + lifetime,
                ..refusal
            })
        })
        .await
    }

    /// Notes that each `(server, tool)` has been offered under its name.
    pub async fn hold_names(&self, tools: Vec<(String, String)>) -> Result<()> {
        self.write(move |tx| tx.hold_names(&tools)).await
    }
}

impl Tx<'_> {
    fn observe_tools(&mut self, server: &str, offered: &[(String, String)]) -> Result<()> {
        let mark = "INSERT INTO pins (server, tool) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let first_sight = self.execute(mark, &[&server, &SEEN_MARK])? == 1;
        let mut known: std::collections::BTreeMap<String, Pin> = self
            .pins(Some(server))?
            .into_iter()
            .map(|pin| (pin.tool.clone(), pin))
            .collect();
        let mut moved = Vec::new();
        for (tool, definition) in offered.iter().filter(|(tool, _)| tool != SEEN_MARK) {
            let seen = Some(definition.clone());
            match known.remove(tool) {
                Some(pin) if pin.seen == seen => {}
                Some(pin) => moved.push(Pin { seen, ..pin }),
                None => {
                    let accepted = seen.clone().filter(|_| first_sight);
                    moved.push(Pin {
                        server: server.to_owned(),
                        tool: tool.clone(),
                        accepted,
                        seen,
                        holds_name: false,
                    });
                }
            }
        }
        moved.extend(
            known
                .into_values()
                .filter(|pin| pin.seen.is_some())
                .map(|pin| Pin { seen: None, ..pin }),
        );
        for pin in &moved {
            let sql = "INSERT INTO pins (server, tool, accepted, seen) VALUES ($1, $2, $3, $4) \
                       ON CONFLICT (server, tool) DO UPDATE SET seen = $4";
            self.execute(sql, &[&server, &pin.tool, &pin.accepted, &pin.seen])?;
        }
        let changes: Vec<_> = moved
            .iter()
            .filter_map(|pin| Some(json!({"tool": pin.tool, "change": pin.change()?})))
            .collect();
        if !changes.is_empty() {
            self.emit(
                "tools.changed",
                "tools",
                &json!({"server": server, "changes": changes}),
            );
        }
        if moved.is_empty() {
            Ok(())
        } else {
            self.advance_epoch()
        }
    }

    fn hold_names(&mut self, tools: &[(String, String)]) -> Result<()> {
        for (server, tool) in tools {
            self.execute(
                "UPDATE pins SET holds_name = 1 WHERE server = $1 AND tool = $2",
                &[server, tool],
            )?;
        }
        self.advance_epoch()
    }

    fn advance_epoch(&mut self) -> Result<()> {
        self.set_setting(EPOCH, &crate::new_id("pins"))
    }

    /// Accepts what a server offers now, for one tool or all, and gives the pins as they were.
    pub fn accept_tools(&mut self, server: &str, tool: Option<&str>) -> Result<Vec<Pin>> {
        let mut pins = self.pins(Some(server))?;
        pins.retain(|pin| pin.change().is_some() && tool.is_none_or(|tool| tool == pin.tool));
        for pin in &pins {
            self.execute(
                "UPDATE pins SET accepted = seen WHERE server = $1 AND tool = $2",
                &[&server, &pin.tool],
            )?;
        }
        self.emit("tools.accepted", "tools", &json!({"server": server}));
        self.advance_epoch()?;
        Ok(pins)
    }

    fn add_refusal(&mut self, it: &Refusal) -> Result<()> {
        let now = self.now();
        self.execute("DELETE FROM refusals WHERE expires_at <= $1", &[&now])?;
        let sql = "INSERT INTO refusals (person, server, tool, policy, expires_at) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (person, server, tool) DO UPDATE SET policy = $4, expires_at = $5";
        self.execute(
            sql,
            &[&it.person, &it.server, &it.tool, &it.policy, &it.expires_at],
        )?;
        self.advance_epoch()
    }

    /// Every caller uses a server's sign-in, so with a new one each may have other rights there.
    pub fn note_sign_in(&mut self, server: &str) -> Result<()> {
        self.execute("DELETE FROM refusals WHERE server = $1", &[&server])?;
        self.advance_epoch()
    }

    /// For a person who has signed in again, and may have other rights now.
    pub fn clear_refusals(&mut self, person: &str) -> Result<()> {
        if self.execute("DELETE FROM refusals WHERE person = $1", &[&person])? > 0 {
            self.advance_epoch()?;
        }
        Ok(())
    }
}

impl Pin {
    /// `added`, `changed` or `removed`, where the server differs from what was accepted.
    pub fn change(&self) -> Option<&'static str> {
        match (&self.accepted, &self.seen) {
            (None, Some(_)) => Some("added"),
            (Some(_), None) => Some("removed"),
            (accepted, seen) => (accepted != seen).then_some("changed"),
        }
    }
}
