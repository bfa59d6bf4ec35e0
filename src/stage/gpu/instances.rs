//! Many copies of one small mesh, each with numbers of its own.

use glam::Vec4;
use macroquad::miniquad::TextureId;

use super::{Buffer, Mesh, Program, Renderer, Target};

pub struct Instances {
    corners: Vec<Vec4>,
    indices: Vec<u32>,
    /// Whether the mesh holds every copy, and each vertex its copy's numbers.
    is_unrolled: bool,
    mesh: Mesh,
    numbers: Buffer,
}

impl Instances {
    pub fn of(corners: Vec<Vec4>, indices: Vec<u32>) -> Self {
        Self {
            is_unrolled: Renderer::in_use().unrolls_instances(),
            mesh: Mesh::new(&corners, &indices),
            numbers: Buffer::for_vertices(),
            corners,
            indices,
        }
    }

    pub fn draw<T: Copy>(
        &mut self,
        program: &Program,
        target: &Target,
        copies: &[T],
        (uniforms, images): (&[Vec4], &[TextureId]),
    ) {
        match self.is_unrolled {
            true => self.unroll(copies),
            false => self.numbers.fill(copies),
        }
        let count = if self.is_unrolled { 1 } else { copies.len() };
        program.draw_copies(target, &self.mesh, (&self.numbers, count), uniforms, images);
    }

    fn unroll<T: Copy>(&mut self, copies: &[T]) {
        let each = self.corners.len();
        if self.mesh.vertices.count < each * copies.len() {
            let room = copies.len().next_power_of_two();
            let firsts = (0..room).map(|copy| (copy * each) as u32);
            let indices = firsts.flat_map(|first| self.indices.iter().map(move |it| first + it));
            self.mesh = Mesh::new(&self.corners.repeat(room), &Vec::from_iter(indices));
        }
        self.mesh.shown = 0..self.indices.len() * copies.len();
        let repeated = copies.iter().flat_map(|it| std::iter::repeat_n(*it, each));
        self.numbers.fill(&Vec::from_iter(repeated));
    }
}
