//! A layer of the tree, painted once for a picture's size, on a mesh that the wind can move.

use glam::{UVec2, Vec2, Vec4};

use crate::stage::brush::{Brush, Painter};
use crate::stage::camera::Camera;
use crate::stage::gpu::{Canvas, Mesh, Program, QUAD};

/// Past this, a sheet is no sharper than the picture.
const SHARP_UP_TO_PX: f32 = 3600.0;

pub struct Sheet {
    canvas: Canvas,
    mesh: Mesh,
    /// Each corner of the mesh at rest: in the picture's pixels, and as a share of the sheet.
    corners: Vec<(Vec2, Vec2)>,
    vertices: Vec<[Vec4; 2]>,
}

impl Sheet {
    /// The mesh has squares of `cell_px`, and only where `paint` left something.
    pub fn new(
        painter: &mut Painter,
        camera: &Camera,
        sharpness: f32,
        cell_px: f32,
        paint: impl Fn(&mut Brush, &Camera),
    ) -> Self {
        let mut trial = Brush::default();
        paint(&mut trial, camera);
        let (least, most) = trial
            .bounds()
            .fold((camera.size, Vec2::ZERO), |(least, most), [from, to]| {
                (least.min(from), most.max(to))
            });
        let least = least.max(Vec2::ZERO).floor();
        let extent = (most.min(camera.size).ceil() - least).max(Vec2::ONE);
        let sharpness = sharpness
            .min(SHARP_UP_TO_PX / extent.max_element())
            .max(1.0);

        let canvas = Canvas::new((extent * sharpness).ceil().as_uvec2());
        let size = canvas.size.as_vec2();
        let close_up = Camera {
            size,
            focal: camera.focal * sharpness,
            origin: (camera.origin - least) * sharpness,
            ..*camera
        };
        let mut brush = Brush::default();
        paint(&mut brush, &close_up);
        canvas.paint(|| painter.flush(&mut brush, size));

        let cells = (extent / cell_px).ceil().as_uvec2();
        let cell_of = |pixel: Vec2| ((pixel - least) / cell_px).as_uvec2().min(cells - 1);
        let mut used = vec![false; cells.element_product() as usize];
        for [from, to] in trial.bounds().map(|corners| corners.map(cell_of)) {
            for row in from.y..=to.y {
                used[(row * cells.x + from.x) as usize..=(row * cells.x + to.x) as usize]
                    .fill(true);
            }
        }
        let mut numbers = vec![None; (cells + 1).element_product() as usize];
        let (mut corners, mut indices) = (Vec::new(), Vec::new());
        for cell in (0..cells.element_product()).filter(|cell| used[*cell as usize]) {
            for corner in QUAD {
                let at = UVec2::new(cell % cells.x + corner % 2, cell / cells.x + corner / 2);
                indices.push(
                    *numbers[(at.y * (cells.x + 1) + at.x) as usize].get_or_insert_with(|| {
                        let off = (at.as_vec2() * cell_px).min(extent);
                        corners.push((least + off, off * sharpness / size));
                        corners.len() as u32 - 1
                    }),
                );
            }
        }
        Self {
            canvas,
            mesh: Mesh::new::<Vec4>(&[], &indices),
            corners,
            vertices: Vec::new(),
        }
    }

    /// `pose` gives each corner its place now, and the light and blossom on it.
    pub fn draw(
        &mut self,
        program: &Program,
        uniforms: &[Vec4],
        pose: impl Fn(Vec2) -> (Vec2, Vec4),
    ) {
        self.vertices.clear();
        self.vertices
            .extend(self.corners.iter().map(|(rest, share)| {
                let (at, glow) = pose(*rest);
                [(at, *share).into(), glow]
            }));
        self.mesh.vertices.fill(&self.vertices);
        program.draw(&self.mesh, None, uniforms, &[self.canvas.image]);
    }
}
