//! A layer of the tree, painted once for a picture's size, on a mesh that the wind can move.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};

use crate::model::Fault;
use crate::stage::gpu::{Canvas, Mesh, Pacer, Painter, Program, QUAD, Renderer, Target, shaders};
use crate::stage::paint::{Brush, Shape};
use crate::stage::raster::{PosedSheet, Raster, SheetTexels};
use crate::stage::view::Camera;

/// A sheet that the wind moves has so many pixels for each of the picture's, or it would blur.
const SHARPNESS_IN_WIND: f32 = 1.5;
/// Past this, a sheet is no sharper than the picture.
const SHARP_UP_TO_PX: f32 = 3600.0;
/// So many leaves take a software renderer about 2 ms.
const SHAPES_IN_A_PIECE: u32 = 1000;

/// What a sheet is drawn on.
pub enum Surface<'a> {
    Gl(&'a Target),
    Raster(&'a mut Raster),
}

pub struct Sheet {
    program: Program,
    canvas: Canvas,
    /// For the raster, which draws only a sheet that moves.
    texels: Option<Arc<SheetTexels>>,
    mesh: Mesh,
    grid: Grid,
}

/// The squares of a sheet's mesh.
struct Grid {
    /// Each corner at rest: in the picture's pixels, and as a share of the sheet.
    corners: Vec<(Vec2, Vec2)>,
    indices: Vec<u32>,
    /// The top of each square at rest, in the order of the mesh: downwards.
    tops: Vec<f32>,
    cell_px: f32,
}

impl Sheet {
    /// The mesh has squares of `cell_px`, and only where `paint` left something.
    pub async fn new(
        painter: &mut Painter,
        camera: Camera,
        (has_wind, cell_px): (bool, f32),
        paint: impl Fn(&mut Brush, &Camera) + Send + 'static,
        pacer: &Pacer,
    ) -> Result<Self, Fault> {
        let renderer = Renderer::in_use();
        let room_px = SHARP_UP_TO_PX.min(renderer.largest_side_px as f32 - 1.0);
        let room_px = if has_wind { room_px } else { 0.0 };
        let plan = pacer
            .aside(move || Plan::new(&camera, room_px, cell_px, paint))
            .await?;
        let canvas = Canvas::new(plan.size)?;
        let canvas = if has_wind { canvas } else { canvas.unblended() };
        let target = canvas.target();
        target.paint(|| target.clear(Vec4::ZERO));
        for piece in pacer.pieces(0..plan.shapes.len() as u32, SHAPES_IN_A_PIECE) {
            pacer.pause().await;
            let shapes = plan.shapes[piece.start as usize..piece.end as usize].to_vec();
            target.paint(|| painter.flush(&mut Brush { shapes }, &target));
        }
        pacer.pause().await;
        Ok(Self {
            program: Program::new(&shaders::SHEET)?,
            texels: (has_wind && renderer.shares_our_pixels()).then(|| SheetTexels::of(&canvas)),
            canvas,
            mesh: Mesh::new::<Vec4>(&[], &plan.grid.indices),
            grid: plan.grid,
        })
    }

    /// `pose` gives each corner its place now, and the light and blossom on it.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        uniforms: [Vec4; 6],
        pose: impl Fn(Vec2) -> (Vec2, Vec4),
    ) {
        let vertices = self.grid.corners.iter().map(|(rest, share)| {
            let (at, glow) = pose(*rest);
            [(at, *share).into(), glow]
        });
        match surface {
            Surface::Gl(target) => {
                let rows = target.rows();
                let [first, last] = [rows.start as f32 - self.grid.cell_px, rows.end as f32]
                    .map(|y| self.grid.tops.partition_point(|top| *top < y) * QUAD.len());
                self.mesh.shown = first..last;
                if first < last {
                    self.mesh.vertices.fill(&Vec::from_iter(vertices));
                    self.program
                        .draw(target, &self.mesh, &uniforms, &[self.canvas.image]);
                }
            }
            Surface::Raster(raster) => {
                let Some(texels) = self.texels.clone() else {
                    return;
                };
                let posed = PosedSheet {
                    texels,
                    vertices: vertices.collect(),
                    uniforms,
                };
                raster.paint_sheet(posed, self.grid.indices.as_chunks().0);
            }
        }
    }
}

/// All of a sheet that needs no OpenGL.
struct Plan {
    size: UVec2,
    shapes: Vec<Shape>,
    grid: Grid,
}

impl Plan {
    /// It is sharper than the picture if it can be within `room_px` a side.
    fn new(
        camera: &Camera,
        room_px: f32,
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
        let sharpness = (room_px / extent.max_element()).clamp(1.0, SHARPNESS_IN_WIND);
        let size = (extent * sharpness).ceil();
        let close_up = Camera {
            size,
            focal: camera.focal * sharpness,
            origin: (camera.origin - least) * sharpness,
            ..*camera
        };
        let mut brush = Brush::default();
        paint(&mut brush, &close_up);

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
        Self {
            size: size.as_uvec2(),
            shapes: brush.shapes,
            grid: Grid {
                corners,
                indices,
                tops,
                cell_px,
            },
        }
    }
}
