//! A few threads that read, each with a connection of its own, started as the load calls for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use parking_lot::Mutex;

use crate::Result;
use crate::db::{LazyDb, Source};

const MOST_THREADS: usize = 4;

/// It returns what tells its caller, so that the thread counts as free before the caller's next read.
pub(crate) type Read = Box<dyn FnOnce(&mut LazyDb) -> Box<dyn FnOnce()> + Send>;

pub(crate) struct Readers {
    source: Arc<Source>,
    sender: Sender<Read>,
    receiver: Arc<Mutex<Receiver<Read>>>,
    threads: Mutex<usize>,
    unfinished: Arc<AtomicUsize>,
}

impl Readers {
    pub fn new(source: Arc<Source>) -> Self {
        let (sender, receiver) = channel();
        let receiver = Arc::new(Mutex::new(receiver));
        Self {
            source,
            sender,
            receiver,
            threads: Mutex::new(0),
            unfinished: Arc::default(),
        }
    }

    pub fn submit(&self, read: Read) -> Result<()> {
        let unfinished = self.unfinished.fetch_add(1, Ordering::Relaxed) + 1;
        let mut threads = self.threads.lock();
        if *threads < unfinished.min(MOST_THREADS) {
            self.spawn()?;
            *threads += 1;
        }
        self.sender.send(read).map_err(|_| crate::store::stopped())
    }

    fn spawn(&self) -> Result<()> {
        let (receiver, unfinished) = (self.receiver.clone(), self.unfinished.clone());
        let mut connection = LazyDb::new(self.source.clone());
        std::thread::Builder::new()
            .name("store-reader".into())
            .spawn(move || {
                loop {
                    let Ok(read) = receiver.lock().recv() else {
                        break;
                    };
                    let reply = read(&mut connection);
                    unfinished.fetch_sub(1, Ordering::Relaxed);
                    reply();
                }
            })?;
        Ok(())
    }
}
