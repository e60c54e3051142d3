//! Single named values, such as the key that seals tokens.

use crate::{Db, Result, Tx, new_secret};

impl Db {
    pub fn setting(&mut self, name: &str) -> Result<Option<String>> {
        self.first(
            "SELECT value FROM settings WHERE name = $1",
            &[&name],
            |mut row| row.text(),
        )
    }
}

impl Tx<'_> {
    pub fn set_setting(&mut self, name: &str, value: &str) -> Result<()> {
        let sql = "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2";
        self.execute(sql, &[&name, &value]).map(drop)
    }

    /// A random secret that every process of this store shares, made on first use.
    pub fn shared_secret(&mut self, name: &str) -> Result<String> {
        if let Some(secret) = self.setting(name)? {
            return Ok(secret);
        }
        let secret = new_secret();
        self.set_setting(name, &secret)?;
        Ok(secret)
    }
}
