//! Where an Aviary keeps its birds: in pages borrowed from a common stock. Any species may fill
//! the sky, yet memory is set aside only once and no step allocates.

use super::bird::Bird;
use super::thread_pool::Joiner;

pub const PAGE_BIRDS: usize = 128;

/// The pages that no Aviary is using.
pub struct PagePool(Vec<Vec<Bird>>);

impl PagePool {
    pub fn new(max_birds: usize, aviaries: usize) -> Self {
        let pages = max_birds.div_ceil(PAGE_BIRDS) + aviaries;
        Self((0..pages).map(|_| Vec::with_capacity(PAGE_BIRDS)).collect())
    }
}

/// A list of birds. Every page but the last is full, and none is empty.
pub struct BirdPages(Vec<Vec<Bird>>);

impl BirdPages {
    pub fn new(max_birds: usize) -> Self {
        Self(Vec::with_capacity(max_birds.div_ceil(PAGE_BIRDS) + 1))
    }

    pub fn len(&self) -> usize {
        let last = self.0.last();
        last.map_or(0, |last| (self.0.len() - 1) * PAGE_BIRDS + last.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Bird> {
        self.0.iter().flatten()
    }

    /// Up to `most` birds, evenly chosen, each with how many it stands for.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = (&Bird, f32)> {
        let (len, taken) = (self.len(), self.len().min(most));
        (0..taken).map(move |pick| {
            let index = pick * len / taken;
            (
                &self.0[index / PAGE_BIRDS][index % PAGE_BIRDS],
                len as f32 / taken as f32,
            )
        })
    }

    pub fn push(&mut self, bird: Bird, spare: &mut PagePool) {
        match self.0.last_mut() {
            Some(page) if page.len() < PAGE_BIRDS => page.push(bird),
            _ => {
                let fresh = || Vec::with_capacity(PAGE_BIRDS);
                let mut page = spare.0.pop().unwrap_or_else(fresh);
                page.push(bird);
                self.0.push(page);
            }
        }
    }

    /// Visits each bird once. The last takes the place of one that is not kept, so those that
    /// are kept end up in the order in which they were visited.
    pub fn retain(&mut self, spare: &mut PagePool, mut keep: impl FnMut(&mut Bird) -> bool) {
        let (mut index, mut len) = (0, self.len());
        while index < len {
            let (page, line) = (index / PAGE_BIRDS, index % PAGE_BIRDS);
            if keep(&mut self.0[page][line]) {
                index += 1;
                continue;
            }
            len -= 1;
            if let Some(last) = self.0[len / PAGE_BIRDS].pop()
                && index < len
            {
                self.0[page][line] = last;
            }
            spare.0.extend(self.0.pop_if(|page| page.is_empty()));
        }
    }

    /// Does `job` to each page, which it is given with the index of its first bird.
    pub fn for_each_page(&mut self, joiner: Joiner, job: impl Fn(usize, &mut [Bird]) + Sync) {
        joiner.for_each(&mut self.0, &|page, birds| job(page * PAGE_BIRDS, birds));
    }
}
