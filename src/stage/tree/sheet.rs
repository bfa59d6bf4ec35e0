//! A layer of the tree, painted once for a picture's size, on a mesh that the wind can move.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};

use crate::model::Fault;
use crate::stage::gpu::{Canvas, Mesh, Painter, Program, QUAD, Renderer, Target};
use crate::stage::paint::Brush;
use crate::stage::raster::{PosedSheet, Raster, SheetTexels};
use crate::stage::view::Camera;

/// A sheet that the wind moves has so many pixels for each of the picture's, or it would blur.
const SHARPNESS_IN_WIND: f32 = 1.5;
/// Past this, a sheet is no sharper than the picture.
const SHARP_UP_TO_PX: f32 = 3600.0;

/// What a sheet is drawn on.
pub enum Surface<'a> {
    Gl(&'a Target),
    Raster(&'a mut Raster),
}

pub struct Sheet {
    canvas: Canvas,
    mesh: Mesh,
    indices: Vec<u32>,
    /// Made when a raster first asks for it.
    texels: Option<Arc<SheetTexels>>,
    /// Each corner of the mesh at rest: in the picture's pixels, and as a share of the sheet.
    corners: Vec<(Vec2, Vec2)>,
    /// The top of each square at rest, in the order of the mesh: downwards.
    tops: Vec<f32>,
    cell_px: f32,
}

impl Sheet {
    /// The mesh has squares of `cell_px`, and only where `paint` left something.
    pub fn new(
        painter: &mut Painter,
        camera: &Camera,
        has_wind: bool,
        cell_px: f32,
        paint: impl Fn(&mut Brush, &Camera),
    ) -> Result<Self, Fault> {
        let mut trial = Brush::default();
        paint(&mut trial, camera);
        let (least, most) = trial
            .bounds()
            .fold((camera.size, Vec2::ZERO), |(least, most), [from, to]| {
                (least.min(from), most.max(to))
            });
        let least = least.max(Vec2::ZERO).floor();
        let extent = (most.min(camera.size).ceil() - least).max(Vec2::ONE);
        let room = SHARP_UP_TO_PX.min(Renderer::in_use().largest_side_px as f32 - 1.0);
        let (sharpness, canvas) = if has_wind {
            let sharpness = (room / extent.max_element()).clamp(1.0, SHARPNESS_IN_WIND);
            (
                sharpness,
                Canvas::new((extent * sharpness).ceil().as_uvec2())?,
            )
        } else {
            (1.0, Canvas::new(extent.as_uvec2())?.unblended())
        };
        let size = canvas.size.as_vec2();
        let close_up = Camera {
            size,
            focal: camera.focal * sharpness,
            origin: (camera.origin - least) * sharpness,
            ..*camera
        };
        let mut brush = Brush::default();
        paint(&mut brush, &close_up);
        let target = canvas.target();
        target.paint(|| {
            target.clear(Vec4::ZERO);
            painter.flush(&mut brush, &target);
        });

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
        let (mut corners, mut indices, mut tops) = (Vec::new(), Vec::new(), Vec::new());
        for cell in (0..cells.element_product()).filter(|cell| used[*cell as usize]) {
            tops.push(least.y + (cell / cells.x) as f32 * cell_px);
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
        Ok(Self {
            canvas,
            mesh: Mesh::new::<Vec4>(&[], &indices),
            corners,
            indices,
            texels: None,
            tops,
            cell_px,
        })
    }

    /// `pose` gives each corner its place now, and the light and blossom on it.
    pub fn draw(
        &mut self,
        program: &Program,
        surface: &mut Surface,
        uniforms: [Vec4; 6],
        pose: impl Fn(Vec2) -> (Vec2, Vec4),
    ) {
        let vertices = self.corners.iter().map(|(rest, share)| {
            let (at, glow) = pose(*rest);
            [(at, *share).into(), glow]
        });
        match surface {
            Surface::Gl(target) => {
                let rows = target.rows();
                let [first, last] = [rows.start as f32 - self.cell_px, rows.end as f32]
                    .map(|y| self.tops.partition_point(|top| *top < y) * QUAD.len());
                self.mesh.shown = first..last;
                if first < last {
                    self.mesh.vertices.fill(&Vec::from_iter(vertices));
                    program.draw(target, &self.mesh, &uniforms, &[self.canvas.image]);
                }
            }
            Surface::Raster(raster) => {
                let texels = self
                    .texels
                    .get_or_insert_with(|| SheetTexels::of(&self.canvas));
                let posed = PosedSheet {
                    texels: texels.clone(),
                    vertices: vertices.collect(),
                    uniforms,
                };
                raster.paint_sheet(posed, self.indices.as_chunks().0);
            }
        }
    }
}
