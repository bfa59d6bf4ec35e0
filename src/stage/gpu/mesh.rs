//! Vertices, indices and instances.

use glam::Vec2;
use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::with_gl;

/// The two triangles of four corners in strip order.
pub const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// A buffer that grows to the most it has been asked to hold.
pub struct Buffer {
    pub(super) id: BufferId,
    kind: BufferType,
    bytes: usize,
    pub(super) count: usize,
}

impl Buffer {
    pub fn for_vertices() -> Self {
        Self::reserve(BufferType::VertexBuffer, 256)
    }

    fn reserve(kind: BufferType, bytes: usize) -> Self {
        let room = BufferSource::empty::<u32>(bytes / size_of::<u32>());
        let id = with_gl(|gl| gl.new_buffer(kind, BufferUsage::Stream, room));
        Self {
            id,
            kind,
            bytes,
            count: 0,
        }
    }

    pub fn fill<T>(&mut self, items: &[T]) {
        if size_of_val(items) > self.bytes {
            *self = Self::reserve(self.kind, size_of_val(items).next_power_of_two());
        }
        self.count = items.len();
        if !items.is_empty() {
            with_gl(|gl| gl.buffer_update(self.id, BufferSource::slice(items)));
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_buffer(self.id));
    }
}

pub struct Mesh {
    pub vertices: Buffer,
    pub(super) indices: Buffer,
}

impl Mesh {
    pub fn new<T>(vertices: &[T], indices: &[u32]) -> Self {
        let mut mesh = Self {
            vertices: Buffer::for_vertices(),
            indices: Buffer::reserve(BufferType::IndexBuffer, 256),
        };
        mesh.vertices.fill(vertices);
        mesh.indices.fill(indices);
        mesh
    }

    /// The unit square, in `xy`.
    pub fn square() -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Self::new(&corners.map(|corner| corner.extend(0.0).extend(0.0)), &QUAD)
    }
}
