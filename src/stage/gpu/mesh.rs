//! Vertices, indices and instances.

use std::cell::Cell;
use std::ops::Range;

use glam::Vec4;
use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::context::with_gl;

/// The two triangles of four corners in strip order.
pub const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];
pub(super) const SQUARE: [Vec4; 4] = [Vec4::ZERO, Vec4::X, Vec4::Y, Vec4::new(1.0, 1.0, 0.0, 0.0)];
/// A driver may still be drawing the two frames before this one.
const FRAMES_IN_FLIGHT: u64 = 3;

thread_local! {
    static FRAME: Cell<u64> = const { Cell::new(0) };
}

/// Frees the buffers of an old frame for new data.
pub fn finish_frame() {
    FRAME.set(FRAME.get() + 1);
}

/// One of the driver's buffers.
struct GlBuffer {
    id: BufferId,
    bytes: usize,
    free_from_frame: u64,
}

impl Drop for GlBuffer {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_buffer(self.id));
    }
}

/// Data for the driver. Each filling goes to a store that no unfinished frame reads, since some
/// drivers would else stop until that frame is drawn.
pub struct Buffer {
    kind: BufferType,
    /// The one that was filled last comes last.
    stores: Vec<GlBuffer>,
    pub(super) count: usize,
}

impl Buffer {
    pub fn for_vertices() -> Self {
        Self::of(BufferType::VertexBuffer)
    }

    fn of(kind: BufferType) -> Self {
        Self {
            kind,
            stores: Vec::new(),
            count: 0,
        }
    }

    pub fn fill<T>(&mut self, items: &[T]) {
        self.count = items.len();
        if items.is_empty() {
            return;
        }
        let (frame, bytes) = (FRAME.get(), size_of_val(items));
        let free = (self.stores.iter().enumerate())
            .filter(|(_, store)| store.free_from_frame <= frame)
            .min_by_key(|(_, store)| (store.bytes < bytes, store.bytes.abs_diff(bytes)))
            .map(|(index, _)| index);
        let mut store = free
            .map(|index| self.stores.remove(index))
            .filter(|store| store.bytes >= bytes)
            .unwrap_or_else(|| self.reserve(bytes.next_power_of_two()));
        store.free_from_frame = frame + FRAMES_IN_FLIGHT;
        with_gl(|gl| gl.buffer_update(store.id, BufferSource::slice(items)));
        self.stores.push(store);
    }

    fn reserve(&self, bytes: usize) -> GlBuffer {
        let room = BufferSource::empty::<u32>(bytes / size_of::<u32>());
        GlBuffer {
            id: with_gl(|gl| gl.new_buffer(self.kind, BufferUsage::Stream, room)),
            bytes,
            free_from_frame: 0,
        }
    }

    /// The store that was filled last, or `None` while the buffer is empty.
    pub(super) fn id(&self) -> Option<BufferId> {
        let last = self.stores.last().filter(|_| self.count > 0);
        last.map(|store| store.id)
    }
}

pub struct Mesh {
    pub vertices: Buffer,
    pub(super) indices: Buffer,
    /// The indices that are drawn: at first, all.
    pub shown: Range<usize>,
}

impl Mesh {
    pub fn new<T>(vertices: &[T], indices: &[u32]) -> Self {
        let mut mesh = Self {
            vertices: Buffer::for_vertices(),
            indices: Buffer::of(BufferType::IndexBuffer),
            shown: 0..indices.len(),
        };
        mesh.vertices.fill(vertices);
        mesh.indices.fill(indices);
        mesh
    }

    /// The unit square, in `xy`.
    pub fn square() -> Self {
        Self::new(&SQUARE, &QUAD)
    }
}
