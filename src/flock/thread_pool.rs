//! Shares a great flock's work among threads. Each piece of work writes only its own slice,
//! so the result is the same for any number of them.

use std::cell::RefCell;
use std::num::NonZero;

use rayon::ThreadPoolBuilder;

/// With fewer birds, waking a thread costs more than it saves.
const BIRDS_WORTH_SHARING: usize = 3000;
const MOST_THREADS_THAT_HELP: usize = 8;

thread_local! {
    /// The stepping thread joins its own pool, because handing work to another pool allocates.
    /// A thread can join only once, so the pool outlives any one flock.
    static POOL: RefCell<Option<rayon::ThreadPool>> = const { RefCell::new(None) };
}

pub struct ThreadPool {
    threads: usize,
}

/// Runs two jobs in parallel, or one after the other.
#[derive(Clone, Copy)]
pub struct Joiner {
    is_parallel: bool,
}

impl ThreadPool {
    /// A pool of so many threads. With 0, it has as many as help.
    pub fn new(threads: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            threads: NonZero::new(threads)
                .map_or_else(|| cores().min(MOST_THREADS_THAT_HELP), NonZero::get),
        }
    }

    pub fn run(&mut self, birds: usize, job: impl FnOnce(Joiner) + Send) {
        if self.threads == 1 || birds < BIRDS_WORTH_SHARING {
            return job(Joiner::SERIAL);
        }
        POOL.with_borrow_mut(|pool| {
            if pool.as_ref().map(rayon::ThreadPool::current_num_threads) != Some(self.threads) {
                *pool = self.start();
            }
            match pool {
                Some(pool) => pool.install(|| job(Joiner { is_parallel: true })),
                None => job(Joiner::SERIAL),
            }
        });
    }

    fn start(&mut self) -> Option<rayon::ThreadPool> {
        let builder = || {
            ThreadPoolBuilder::new()
                .num_threads(self.threads)
                .thread_name(|index| format!("flock-{index}"))
        };
        let joined = builder().use_current_thread().build();
        let pool = joined.or_else(|_| builder().build());
        if let Err(error) = &pool {
            log::warn!("The birds will fly on one thread, as no more could be started: {error}");
            self.threads = 1;
        }
        pool.ok()
    }
}

impl Joiner {
    pub const SERIAL: Self = Self { is_parallel: false };

    /// This joiner if `worth_sharing`, and else a serial one.
    pub fn only_if(self, worth_sharing: bool) -> Self {
        Self {
            is_parallel: self.is_parallel && worth_sharing,
        }
    }

    pub fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.is_parallel {
            rayon::join(first, second)
        } else {
            (first(), second())
        }
    }

    /// Does `job` to each item, which it is given with its index.
    pub fn for_each<T: Send>(self, items: &mut [T], job: &(impl Fn(usize, &mut T) + Sync)) {
        self.each_from(0, items, job);
    }

    fn each_from<T: Send>(self, at: usize, items: &mut [T], job: &(impl Fn(usize, &mut T) + Sync)) {
        if self.is_parallel && items.len() > 1 {
            let half = items.len() / 2;
            let (first, second) = items.split_at_mut(half);
            rayon::join(
                || self.each_from(at, first, job),
                || self.each_from(at + half, second, job),
            );
        } else {
            for (index, item) in items.iter_mut().enumerate() {
                job(at + index, item);
            }
        }
    }
}
