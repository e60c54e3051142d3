//! Whether the store can do its work, which takes a write to find out.

use std::time::{Duration, Instant};

use crate::{Db, Result, Store, new_secret, schema};

/// Anyone may ask, so a write that worked stands for this long.
const GOOD_FOR: Duration = Duration::from_secs(1);

/// 32 KiB, about what parking a call writes. Less could fit in a page that is there already.
const PADDING_SECRETS: usize = 512;

impl Store {
    pub async fn check_health(&self) -> Result<()> {
        self.read(|db| schema::format(db).map(drop)).await?;
        self.0.source.check_room()?;
        let mut checked = self.0.checked.lock().await;
        let is_down = self.0.queue.is_down();
        if !is_down && checked.is_some_and(|at| at.elapsed() < GOOD_FOR) {
            return Ok(());
        }
        let padding: String = (0..PADDING_SECRETS).map(|_| new_secret()).collect();
        let probe = move |db: &mut Db| db.put_setting("health", &padding);
        // One frozen replica must not have a load balancer drop the others.
        if self.location().is_postgres() && !is_down {
            self.write_unlocked(probe).await?;
        } else {
            self.write(move |tx| tx.prepare_to_write().and_then(|()| probe(tx)))
                .await?;
        }
        *checked = Some(Instant::now());
        Ok(())
    }
}
