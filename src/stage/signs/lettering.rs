//! The only words in the picture: each drum's name and keys, and the venue's captions and logo.

use std::cell::{OnceCell, RefCell};
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::bitmap::Bitmap;
use super::text_shaper::{LINE_EMS, TextShaper};
use crate::config::{Config, PictureSettings, Station, View};
use crate::model::{Fault, Micros, smoothstep};
use crate::stage::drums::Drum;
use crate::stage::gpu::{Image, Mesh, Program, Renderer, Target, shaders};
use crate::stage::paint::{FLAME, Ink, solid};
use crate::stage::view::DrawContext;

/// Words are set once at this size, or what the driver's largest image allows, and scaled.
const EM_PX: f32 = 96.0;

/// Each of several captions has this long, fades included, or more if one is slow to read.
const TURN: Micros = Micros::from_millis(7000);
const READING_A_LETTER: Micros = Micros::from_millis(80);
const TURN_FADE_S: f32 = 0.6;
const CROWN_TOP_M: f32 = 14.0;
/// The width of the sign before a drum, and the size of its letters if it has one line.
const SIGN_M: Vec2 = Vec2::new(5.5, 0.46);
/// Shares of the wall's shorter side. A caption keeps clear of the logo in a sky that is lower than the last.
const LOGO_ROOM: Vec2 = Vec2::new(0.26, 0.12);
const LOGO_MARGIN: f32 = 0.035;
const LOGO_CLEAR: f32 = 0.32;

struct Label {
    image: Image,
    size_ems: Vec2,
}

impl Label {
    /// The em at which it just fills `room`.
    fn fitted(&self, room: Vec2) -> f32 {
        (room / self.size_ems).min_element()
    }

    fn of(bitmap: &Bitmap, em_px: f32) -> Self {
        Self {
            image: Image::new(bitmap.size, bitmap.pixels.as_flattened()).with_mipmaps(),
            size_ems: bitmap.size.as_vec2() / em_px,
        }
    }
}

/// It is printed only when it is first shown, since all at once would hold a frame up.
struct Caption {
    text: String,
    label: OnceCell<Option<Label>>,
}

pub struct Lettering {
    shaper: RefCell<TextShaper>,
    program: Program,
    square: Mesh,
    /// By station.
    names: Vec<Option<Label>>,
    keys: Vec<Option<Label>>,
    captions: Vec<Caption>,
    turn: Micros,
    /// Why captions are left out, and why names are.
    lacks: Vec<Fault>,
    lacks_in_names: Vec<Fault>,
    logo: Option<(Arc<Bitmap>, Label)>,
}

impl Lettering {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let mut lettering = Self {
            shaper: RefCell::default(),
            program: Program::new(&shaders::LABEL)?,
            square: Mesh::square(),
            names: Vec::new(),
            lacks_in_names: Vec::new(),
            keys: Vec::new(),
            captions: Vec::new(),
            turn: TURN,
            lacks: Vec::new(),
            logo: None,
        };
        lettering.set_captions(&config.picture);
        lettering.set_names(&config.stations);
        Ok(lettering)
    }

    pub fn set_names(&mut self, stations: &[Station]) {
        (self.names, self.lacks_in_names) = (Vec::new(), Vec::new());
        for (index, station) in stations.iter().enumerate() {
            let lack = self.shaper.get_mut().lack_in_name(station, index);
            self.names
                .push(self.set(&station.name).filter(|_| lack.is_none()));
            self.lacks_in_names.extend(lack.as_ref().map(Fault::from));
        }
    }

    pub fn lacks(&self) -> Vec<Fault> {
        [&self.lacks[..], &self.lacks_in_names].concat()
    }

    /// A letter that no font has gives way to the key's name, which such keyboards show too.
    pub fn set_keys(&mut self, stations: &[Station], printed_on: impl Fn(&str) -> String) {
        // The mark keeps Hebrew and Arabic keys in the order of the hands.
        const LEFT_TO_RIGHT: char = '\u{200E}';
        let label = |station: &Station| {
            let caps = station.keys.iter().map(|name| {
                let printed = Some(printed_on(name))
                    .filter(|it| self.shaper.borrow_mut().missing(it).is_none());
                format!("{LEFT_TO_RIGHT}{}", printed.as_ref().unwrap_or(name))
            });
            let text = caps.collect::<Vec<_>>().join("   ");
            self.set(&text)
        };
        self.keys = stations.iter().map(label).collect();
    }

    pub fn set_captions(&mut self, picture: &PictureSettings) {
        (self.captions, self.lacks, self.turn) = (Vec::new(), Vec::new(), TURN);
        for (index, caption) in picture.caption.iter().enumerate() {
            if let Some(lack) = self.shaper.get_mut().lack_in(picture, index) {
                self.lacks.push(Fault::from(&lack));
            } else if !caption.trim().is_empty() {
                self.captions.push(Caption {
                    text: caption.clone(),
                    label: OnceCell::new(),
                });
                self.turn = self
                    .turn
                    .max(Micros(READING_A_LETTER.0 * caption.chars().count() as i64));
            }
        }
    }

    pub fn set_logo(&mut self, logo: Option<&Arc<Bitmap>>) {
        if logo.map(Arc::as_ptr) != self.logo.as_ref().map(|(bitmap, _)| Arc::as_ptr(bitmap)) {
            self.logo = logo.map(|bitmap| (Arc::clone(bitmap), Label::of(bitmap, 1.0)));
        }
    }

    fn set(&self, text: &str) -> Option<Label> {
        let em_px = EM_PX.min(Renderer::in_use().largest_side_px as f32 / (LINE_EMS + 5.0));
        Some(Label::of(
            &self.shaper.borrow_mut().print(text, em_px)?,
            em_px,
        ))
    }

    /// The caption whose turn it is, and how far it has faded in.
    fn caption_at(&self, time: Micros) -> Option<(&Label, f32)> {
        let turns = time.0.div_euclid(self.turn.0) as usize;
        let into = Micros(time.0.rem_euclid(self.turn.0));
        let from_a_change = if turns == 0 {
            self.turn - into
        } else {
            into.min(self.turn - into)
        };
        let Caption { text, label } = &self.captions[turns.checked_rem(self.captions.len())?];
        let faded_in = match self.captions.len() {
            1 => 1.0,
            _ => smoothstep(0.0, TURN_FADE_S, from_a_change.seconds() as f32),
        };
        Some((label.get_or_init(|| self.set(text)).as_ref()?, faded_in))
    }

    /// In the wall's top left corner. A table has none, so there it faces outwards at the rim.
    pub fn draw_logo(&self, context: &DrawContext, drums: &[Drum], target: &Target) {
        let Some((_, label)) = &self.logo else { return };
        let (size, side) = (context.camera.size, context.camera.size.min_element());
        let (middle, down) = match context.camera.view {
            View::Wall => {
                let scale = label.fitted(LOGO_ROOM * side);
                (
                    LOGO_MARGIN * side + label.size_ems * scale / 2.0,
                    Vec2::Y * scale,
                )
            }
            View::Table => {
                let down = clearest_way(drums) * Vec2::new(1.0, -1.0);
                (
                    size / 2.0 + down * 0.425 * side,
                    down * label.fitted(Vec2::new(0.15, 0.08) * side),
                )
            }
        };
        self.press(target, label, middle, down, Vec4::ONE);
    }

    /// Before each drum: its name, and under that its keys if they are to be shown.
    pub fn draw_drum_signs(
        &self,
        context: &DrawContext,
        drums: &[Drum],
        shows_keys: bool,
        target: &Target,
    ) {
        for (station, drum) in drums
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_out_of_play)
        {
            let (outward, clear_m) = match context.camera.view {
                View::Wall => (Vec2::NEG_Y, 0.62),
                View::Table => (drum.at.try_normalize().unwrap_or(Vec2::NEG_Y), 1.5),
            };
            let (foot, down) = (drum.at.extend(0.0), outward * Vec2::new(1.0, -1.0));
            let metre = context.camera.px_per_m(foot) * context.scale;
            let others = drums.iter().filter(|other| other.at != drum.at);
            let room_m = others
                .map(|other| 0.92 * other.at.distance(drum.at) / context.scale)
                .fold(SIGN_M.x, f32::min);
            let ink = solid(context.emblems[station].colour.lerp(FLAME, 0.55));
            let keys = self.keys.get(station).filter(|_| shows_keys);
            let lines = [self.names.get(station), keys]
                .into_iter()
                .flatten()
                .flatten();
            let count = lines.clone().count() as f32;
            let em_m = SIGN_M.y / count.sqrt();
            for (line, label) in lines.enumerate() {
                let out_m = clear_m + 1.15 * em_m * (line as f32 - 0.65 * (count - 1.0));
                let em_px = em_m.min(room_m / label.size_ems.x) * metre;
                self.stamp(
                    target,
                    context,
                    label,
                    context.camera.project(foot) + down * out_m * metre,
                    down * em_px,
                    ink,
                );
            }
        }
    }

    /// It gives way as soon as a visitor plays. The table shows it to both sides.
    pub fn draw_caption(&self, context: &DrawContext, target: &Target) {
        let Some((label, faded_in)) = self.caption_at(context.time) else {
            return;
        };
        let shown = faded_in * smoothstep(1.0, 0.0, context.effects.company);
        if shown == 0.0 {
            return;
        }
        let (size, ink) = (context.camera.size, solid(FLAME) * shown);
        match context.camera.view {
            View::Wall => {
                let crown = context
                    .camera
                    .project(Vec3::Z * CROWN_TOP_M * context.scale)
                    .y;
                let side = size.min_element();
                let margin = match &self.logo {
                    Some((_, logo)) if crown < side * LOGO_CLEAR => {
                        logo.fitted(LOGO_ROOM * side) * logo.size_ems.x + 1.5 * LOGO_MARGIN * side
                    }
                    _ => 0.05 * size.x,
                };
                let room = Vec2::new(size.x - 2.0 * margin, size.y * 0.2);
                let em_px = label.fitted(room).min(side * 0.036);
                // Over the crown, or across it if the sky is too low.
                let half = (label.size_ems.y + 0.5) * em_px / 2.0;
                let middle = Vec2::new(size.x / 2.0, (crown - half).max(half));
                self.stamp(target, context, label, middle, Vec2::Y * em_px, ink);
            }
            View::Table => {
                let disc = size.min_element();
                let em_px = label.fitted(Vec2::new(0.46, 0.1) * disc).min(disc * 0.028);
                for down in [Vec2::Y, Vec2::NEG_Y] {
                    self.stamp(
                        target,
                        context,
                        label,
                        size / 2.0 + down * disc * 0.29,
                        down * em_px,
                        ink,
                    );
                }
            }
        }
    }

    /// `down` is one em long, and points from the top of the letters to their feet.
    fn stamp(
        &self,
        target: &Target,
        context: &DrawContext,
        label: &Label,
        middle: Vec2,
        down: Vec2,
        ink: Ink,
    ) {
        let shadow = solid(context.light.shade) * ink.w * 0.85;
        self.press(target, label, middle + down * 0.05, down, shadow);
        self.press(target, label, middle, down, ink);
    }

    fn press(&self, target: &Target, label: &Label, middle: Vec2, down: Vec2, ink: Ink) {
        let sides = (
            -down.perp() * label.size_ems.x / 2.0,
            down * label.size_ems.y / 2.0,
        );
        let uniforms = [(middle, Vec2::ZERO).into(), sides.into(), ink];
        self.program
            .draw(target, &self.square, &uniforms, &[label.image.0]);
    }
}

/// The direction from the tree that is furthest from any drum's. Of equals, the lowest in the picture.
fn clearest_way(drums: &[Drum]) -> Vec2 {
    const WAYS: usize = 48;
    let crowding = |way: &Vec2| {
        let nearest = drums
            .iter()
            .map(|drum| drum.at.normalize_or_zero().dot(*way));
        nearest.fold(-1.0, f32::max) + 0.01 * way.y
    };
    let ways = (0..WAYS).map(|step| Vec2::from_angle(TAU * step as f32 / WAYS as f32));
    ways.min_by(|a, b| crowding(a).total_cmp(&crowding(b)))
        .unwrap_or(Vec2::NEG_Y)
}
