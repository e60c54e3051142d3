//! Standing answers to asks: people's grants, and the counts of rules that approve in code.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::calls::{Approvers, Call, Decider, Vote};
use crate::log::Record;
use crate::{Db, Millis, Result, Tx};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Grant {
    pub id: String,
    pub agent: Option<String>,
    pub person: String,
    pub tool: String,
    pub folder: Option<String>,
    pub scope: Scope,
    /// The connection and definition of the tool that it was made for.
    pub identity: String,
    pub category: Option<String>,
    pub outside: bool,
    /// The reasons for asking that it answers.
    pub ask_keys: Vec<String>,
    pub sql_verbs: Vec<String>,
    /// Who had to agree to the call that it was made with.
    #[serde(default)]
    pub approvers: Vec<Approvers>,
    /// The preview that its maker saw, as JSON text.
    pub preview: Option<String>,
    pub server: Option<String>,
    /// A digest of the tool's definition alone.
    pub definition: Option<String>,
    pub maker: Vote,
    pub call_id: String,
    pub expires_at: Millis,
}

/// Which of the tool's calls a grant covers. Arguments are held in canonical form.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Exact(String),
    /// Those arguments, by name, must be equal; the others are free.
    Arguments(Vec<(String, String)>),
    Command(String),
    Tool,
}

impl Db {
    pub fn live_grants(&mut self) -> Result<Vec<Grant>> {
        let now = self.now()?;
        self.all(
            "SELECT body FROM grants WHERE expires_at > $1 ORDER BY id",
            &[&now],
            |mut row| row.json(),
        )
    }
}

impl Tx<'_> {
    pub fn grants_for(
        &mut self,
        agent: Option<&str>,
        person: &str,
        tool: &str,
    ) -> Result<Vec<Grant>> {
        let now = self.now();
        let sql = "SELECT body FROM grants WHERE person = $1 AND agent = $2 AND tool = $3 AND expires_at > $4";
        self.all(
            sql,
            &[&person, &agent.unwrap_or_default(), &tool, &now],
            |mut row| row.json(),
        )
    }

    pub fn add_grant(&mut self, it: &Grant) -> Result<()> {
        let (now, agent, body) = (
            self.now(),
            it.agent.as_deref().unwrap_or_default(),
            serde_json::to_string(it)?,
        );
        self.execute("DELETE FROM grants WHERE expires_at <= $1", &[&now])?;
        let sql = "INSERT INTO grants (id, agent, person, tool, expires_at, body) VALUES ($1, $2, $3, $4, $5, $6)";
        self.execute(
            sql,
            &[&it.id, &agent, &it.person, &it.tool, &it.expires_at, &body],
        )?;
        self.announce_grant("granted", it, &it.maker.decider());
        Ok(())
    }

    pub fn grant(&mut self, id: &str) -> Result<Option<Grant>> {
        let now = self.now();
        self.first(
            "SELECT body FROM grants WHERE id = $1 AND expires_at > $2",
            &[&id, &now],
            |mut row| row.json(),
        )
    }

    pub fn revoke_grant(&mut self, grant: &Grant, by: &Decider) -> Result<()> {
        self.execute("DELETE FROM grants WHERE id = $1", &[&grant.id])?;
        self.announce_grant("revoked", grant, by);
        Ok(())
    }

    pub(crate) fn move_grants(&mut self, step: Millis) -> Result<()> {
        for mut grant in self.all("SELECT body FROM grants", &[], |mut row| {
            row.json::<Grant>()
        })? {
            grant.expires_at += step;
            let sql = "UPDATE grants SET expires_at = expires_at + $2, body = $3 WHERE id = $1";
            self.execute(sql, &[&grant.id, &step, &serde_json::to_string(&grant)?])?;
        }
        Ok(())
    }

    pub(crate) fn revoke_grants_made_with(&mut self, call: &Call) -> Result<()> {
        for grant in self.grants_for(call.agent.as_deref(), &call.person, &call.tool)? {
            if grant.call_id == call.id {
                self.revoke_grant(&grant, &Decider::Policy)?;
            }
        }
        Ok(())
    }

    fn announce_grant(&mut self, event: &str, grant: &Grant, by: &Decider) {
        self.emit(
            "grants.changed",
            &grant.id,
            &json!({"id": grant.id, "agent": grant.agent, "person": grant.person}),
        );
        self.log(Record {
            call_id: Some(grant.call_id.clone()),
            agent: grant.agent.clone(),
            person: Some(grant.person.clone()),
            tool: Some(grant.tool.clone()),
            decider: Some(by.to_string()),
            reason: Some(format!(
                "{}, until {}",
                grant.id,
                crate::rfc3339(grant.expires_at)
            )),
            ..Record::new(event)
        });
    }

    /// How often a rule has been used for a group in the window that ends now, and the sum of the amounts.
    pub fn rule_uses(&mut self, rule: &str, group: &str, window: Millis) -> Result<(u64, i64)> {
        let start = self.now().saturating_sub(window);
        self.execute(
            "DELETE FROM rule_uses WHERE rule = $1 AND at <= $2",
            &[&rule, &start],
        )?;
        let sql = "SELECT count(*), CAST(coalesce(sum(amount), 0) AS BIGINT) FROM rule_uses \
            WHERE rule = $1 AND group_key = $2";
        let read = |mut row: crate::Row| Ok((row.int()?.unsigned_abs(), row.int()?));
        Ok(self.first(sql, &[&rule, &group], read)?.unwrap_or_default())
    }

    pub fn use_rule(&mut self, rule: &str, group: &str, amount: i64) -> Result<()> {
        let now = self.now();
        let sql = "INSERT INTO rule_uses (rule, at, group_key, amount) VALUES ($1, $2, $3, $4)";
        self.execute(sql, &[&rule, &now, &group, &amount]).map(drop)
    }
}
