//! Which Slack user answers as which person. Each has one of the other at most.

use crate::people::{COLUMNS, Person};
use crate::{Db, Result, Tx};

impl Db {
    pub fn slack_user_of(&mut self, person_id: &str) -> Result<Option<String>> {
        let sql = "SELECT slack_user FROM slack_users WHERE person_id = $1";
        self.first(sql, &[&person_id], |mut row| row.text())
    }

    pub fn person_in_slack(&mut self, slack_user: &str) -> Result<Option<Person>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM people JOIN slack_users ON person_id = id WHERE slack_user = $1"
        );
        self.first(&sql, &[&slack_user], |mut row| Person::read(&mut row))
    }
}

impl Tx<'_> {
    pub fn set_slack_user(&mut self, person_id: &str, slack_user: Option<&str>) -> Result<()> {
        self.execute(
            "DELETE FROM slack_users WHERE person_id = $1",
            &[&person_id],
        )?;
        if let Some(slack_user) = slack_user {
            let sql = "INSERT INTO slack_users (slack_user, person_id) VALUES ($1, $2)";
            self.execute(sql, &[&slack_user, &person_id])?;
        }
        Ok(())
    }
}
