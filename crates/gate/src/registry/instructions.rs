//! A client hears servers' `instructions` only when it greets. One that is not up by then gives those of its last start.

use askfirst_mcp::{ServerInfo, Upstream};

use super::Registry;
use crate::call::error::Result;

impl Registry {
    pub async fn instructions(&self, server: &Upstream) -> Option<String> {
        if let Some(info) = server.info() {
            return info.instructions.clone();
        }
        let key = key(&self.snapshot().slots.get(server.name())?.server.fingerprint);
        let kept = self.store().read(move |db| db.setting(&key)).await.ok()??;
        Some(kept).filter(|text| !text.is_empty())
    }

    pub(super) async fn keep_instructions(
        &self,
        fingerprint: &str,
        info: &ServerInfo,
    ) -> Result<()> {
        let text = info.instructions.clone().unwrap_or_default();
        let name = key(fingerprint);
        let kept = self.store().read(move |db| db.setting(&name)).await?;
        if kept.unwrap_or_default() != text {
            let name = key(fingerprint);
            self.store()
                .write(move |tx| tx.set_setting(&name, &text))
                .await?;
        }
        Ok(())
    }
}

fn key(fingerprint: &str) -> String {
    format!("instructions/{fingerprint}")
}
