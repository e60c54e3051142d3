//! Single named values, such as the key that seals tokens.

use crate::{Db, Result, Store, Tx, new_secret};

impl Db {
    pub fn setting(&mut self, name: &str) -> Result<Option<String>> {
        self.first(
            "SELECT value FROM settings WHERE name = $1",
            &[&name],
            |mut row| row.text(),
        )
    }

    pub(crate) fn put_setting(&mut self, name: &str, value: &str) -> Result<()> {
        let sql = "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2";
        self.run(sql, &[&name, &value]).map(drop)
    }
}

impl Tx<'_> {
    pub fn set_setting(&mut self, name: &str, value: &str) -> Result<()> {
        self.prepare_to_write()?;
        self.put_setting(name, value)
    }
}

impl Store {
    /// A random secret that every process of this store shares, made on first use.
    pub async fn shared_secret(&self, name: &'static str) -> Result<String> {
        self.write(move |tx| {
            if let Some(secret) = tx.setting(name)? {
                return Ok(secret);
            }
            let secret = new_secret();
            tx.set_setting(name, &secret)?;
            Ok(secret)
        })
        .await
    }
}
