//! Long work on the window's thread, done a few milliseconds a frame so that the picture keeps moving.

use std::cell::Cell;
use std::future::poll_fn;
use std::ops::Range;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use macroquad::miniquad::{date, gl};

use super::context::with_gl;
use crate::model::{Fault, Micros};

/// Work goes on for this share of a frame, and then to its next pause. The limits keep it within a
/// refresh, and from lasting long where frames are slow.
const SHARE_OF_A_FRAME: f64 = 0.2;
const SLICE_S: (f64, f64) = (0.003, 0.01);

/// When this frame's slice began, and when it ends.
type Slice = Rc<Cell<[f64; 2]>>;

/// Work that is done in slices.
pub struct Sliced<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    slice: Slice,
}

impl<T> Sliced<T> {
    pub fn new<Work: Future<Output = T> + 'static>(work: impl FnOnce(Pacer) -> Work) -> Self {
        let slice = Slice::default();
        Self {
            work: Box::pin(work(Pacer(Some(Rc::clone(&slice))))),
            slice,
        }
    }

    /// Does one slice, and returns the result after the last.
    pub fn advance(&mut self, frame_time: Micros) -> Poll<T> {
        let (now, length) = (date::now(), SHARE_OF_A_FRAME * frame_time.seconds());
        self.slice
            .set([now, now + length.clamp(SLICE_S.0, SLICE_S.1)]);
        (self.work.as_mut()).poll(&mut Context::from_waker(Waker::noop()))
    }
}

/// Tells work when to stop for this frame, if it is done in slices.
pub struct Pacer(Option<Slice>);

impl Pacer {
    /// Does all the work now.
    pub fn at_once<T>(work: impl AsyncFnOnce(&Self) -> T) -> T {
        match pin!(work(&Self(None))).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result,
            Poll::Pending => unreachable!("only a pacer of slices makes work wait"),
        }
    }

    /// Waits for the next frame if this slice is over. It must not be called while a target is painted.
    pub async fn pause(&self) {
        let Some(slice) = &self.0 else { return };
        // The driver has only taken the orders so far.
        // SAFETY: the context is current.
        with_gl(|_| unsafe { gl::glFinish() });
        // This clock can be set back.
        let [began, ends] = slice.get();
        let mut is_over = !(began..ends).contains(&date::now());
        wait_while(|| std::mem::take(&mut is_over)).await;
    }

    /// Cuts a range into pieces of at most `length`, unless all is done at once.
    pub fn pieces(
        &self,
        whole: Range<u32>,
        length: u32,
    ) -> impl Iterator<Item = Range<u32>> + use<> {
        let length = if self.0.is_some() {
            length
        } else {
            whole.len().max(1) as u32
        };
        let end = whole.end;
        (whole.step_by(length as usize)).map(move |start| start..end.min(start + length))
    }

    /// For work that needs no OpenGL and cannot pause. In slices it gets a thread, where there are any.
    pub async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        if self.0.is_none() || cfg!(target_arch = "wasm32") {
            return Ok(work());
        }
        let thread = std::thread::Builder::new().spawn(work).map_err(|error| {
            Fault::new(
                format!("cannot start a thread for the new picture: {error}"),
                "restart the show",
            )
        })?;
        wait_while(|| !thread.is_finished()).await;
        Ok(thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

async fn wait_while(mut must_wait: impl FnMut() -> bool) {
    poll_fn(|_| {
        if must_wait() {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    })
    .await;
}
