//! Callers' work shares a commit, and new calls wait in memory for it. Each must still fare as it would alone.

use askfirst_store::calls::{Call, Filter, Runner, Status};
use askfirst_store::{Error, Location, Result, Store, Tx};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::value::RawValue;
use tempfile::TempDir;

type Work = Box<dyn FnOnce(&mut Tx<'_>) -> Result<()> + Send>;

/// Runs all of `works` in one commit of a new store. Gives which were acknowledged, and the tools of the pending calls.
async fn together(works: Vec<Work>) -> (Vec<bool>, Vec<String>) {
    let folder = TempDir::new_in("/dev/shm")
        .or_else(|_| TempDir::new())
        .unwrap();
    let store = Store::open(Location::Sqlite(folder.path().join("store.db")))
        .await
        .unwrap();
    let ((started, has_started), (release, released)) =
        (std::sync::mpsc::channel(), std::sync::mpsc::channel());
    drop(store.write(move |_| Ok::<_, Error>((started.send(()), released.recv()))));
    has_started.recv().unwrap();
    let writes: Vec<_> = works.into_iter().map(|work| store.write(work)).collect();
    release.send(()).unwrap();
    let acknowledged = futures_util::future::join_all(writes)
        .await
        .iter()
        .map(Result::is_ok)
        .collect();

    let filter = Filter {
        status: Some(Status::Pending),
        ..Filter::default()
    };
    let pending = store.stored_calls(filter, 1000).await.unwrap();
    assert_eq!(
        store
            .write(|tx| tx.background(&call("any")))
            .await
            .unwrap()
            .pending,
        pending.len() as u64
    );
    assert_eq!(store.verify_log(None).await.unwrap().problem, None);
    let mut tools: Vec<String> = pending.into_iter().map(|call| call.tool).collect();
    tools.sort();
    (acknowledged, tools)
}

fn call(tool: &str) -> Call {
    let mut call = Call::new(
        "clerk".into(),
        tool.into(),
        RawValue::NULL.to_owned(),
        Runner::Caller,
    );
    call.join_key = Some(tool.into());
    call
}

fn park(tx: &mut Tx<'_>, tool: &str) -> Result<()> {
    tx.admit(&mut call(tool), Status::Pending, 3_600_000)
}

fn refusal() -> Result<()> {
    Err(Error::Unavailable("it fails".into()))
}

#[tokio::test]
async fn work_that_fails_is_undone_alone_and_the_rest_sees_what_came_before() {
    for seed in crate::seeds(60) {
        let mut random = StdRng::seed_from_u64(seed);
        let (mut works, mut kept, mut pending) =
            (Vec::<Work>::new(), Vec::new(), Vec::<String>::new());
        for number in 0..12 {
            let (mut after, is_kept) = (pending.clone(), random.random_bool(0.7));
            // Each step parks a new call, or withdraws a pending one. It also names how many are pending before it.
            let steps: Vec<_> = (0..random.random_range(0..3))
                .map(|step| match (after.len(), random.random_range(0..3)) {
                    (count @ 1.., 0) => (count, false, after.remove(random.random_range(0..count))),
                    (count, _) => {
                        after.push(format!("{number:02}.{step}"));
                        (count, true, after[count].clone())
                    }
                })
                .collect();
            let lists = random.random_bool(0.2).then_some(after.len());
            works.push(Box::new(move |tx| {
                for (count, is_new, tool) in steps {
                    assert_eq!(tx.background(&call(&tool))?.pending, count as u64);
                    if is_new {
                        park(tx, &tool)?;
                    } else {
                        let mut call = tx.joinable_call(&tool)?.unwrap();
                        tx.end(&mut call, Status::Withdrawn, None)?;
                    }
                }
                if let Some(count) = lists {
                    let filter = Filter {
                        status: Some(Status::Pending),
                        ..Filter::default()
                    };
                    assert_eq!(tx.call_ids(&filter, 1000)?.len(), count);
                }
                if is_kept { Ok(()) } else { refusal() }
            }));
            kept.push(is_kept);
            if is_kept {
                pending = after;
            }
        }
        assert_eq!(together(works).await, (kept, pending), "seed {seed}");
    }
}
