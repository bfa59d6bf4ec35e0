//! Times whole frames in a window at each quality level, beside one texture through a plain shader.
//! Arguments: the window's size as `WxH`, then a config file; both are optional.

use std::iter::Peekable;
use std::time::Instant;

use macroquad::prelude::{
    DrawTextureParams, Material, ShaderSource, Texture2D, WHITE, draw_texture_ex, gl_use_material,
    load_material, next_frame, screen_height, screen_width, vec2,
};

use crate::config::{Config, Quality};
use crate::engine::{Engine, EngineSetup, Now};
use crate::model::{Act, Micros, Ratings, STEPS_PER_SECOND, Source, StationId, Stroke, Style};
use crate::stage::{FrameParams, LADDER, Renderer, Stage};
use crate::visit::PERCHES;
use crate::world::World;

/// The rows take turns, so that a busy spell of the machine falls on all of them.
const ROUNDS: usize = 4;
const SOFTWARE_FRAMES: usize = 45;
const GPU_FRAMES: usize = 300;
/// The rows of a finale begin within this part of its flight.
const FULL_FLIGHT_S: std::ops::Range<f32> = 3.0..8.0;
/// A level's first frames paint what it keeps.
const WARM_UP_FRAMES: usize = 4;
const GATHERING_S: i64 = 40;
const STEPS_BETWEEN_STROKES: usize = 10;

/// The busiest that the show gets: a fine drummer at every station, all locked in.
struct Festival {
    config: Config,
    stage: Stage,
    engine: Engine,
    strokes: Peekable<Box<dyn Iterator<Item = Stroke>>>,
    ratings: Ratings,
}

impl Festival {
    fn gathered(config: &Config, own_birds: usize) -> Self {
        let bird = |perch: usize| serde_json::json!({"perch": perch, "drum": perch % 4, "grade": 1 + perch % 3, "seed": perch, "gaps_ms": vec![400; 8]});
        let roost = serde_json::json!({"day": "1970-01-02", "birds": Vec::from_iter((0..own_birds).map(bird))});
        let mut ratings = Ratings::silent(Micros::ZERO, config.music.resting_bpm());
        for rating in &mut ratings.stations[..config.stations.len()] {
            rating.merit = 0.9;
            rating.style = Style {
                steady: 0.9,
                syncopated: 0.6,
                soft: 0.3,
                strong: 0.5,
                together: 0.9,
            };
        }
        let stations = (0..config.stations.len()).map(StationId::from_index);
        let times = (0..).step_by(STEPS_BETWEEN_STROKES).map(Micros::of_step);
        let strokes: Box<dyn Iterator<Item = Stroke>> = Box::new(times.flat_map(move |time| {
            stations.clone().map(move |station| Stroke {
                time,
                station,
                // One note like clockwork would be a stuck pad, which grows no blossom.
                note: [38, 42][(time.0 / 100_000 % 2) as usize],
                velocity: 100,
                source: Source::File,
            })
        }));
        let mut festival = Self {
            config: config.clone(),
            stage: Stage::new(config).expect("the display can draw the picture"),
            engine: Engine::new(EngineSetup {
                config: config.clone().into(),
                seed: 1,
                start: Now {
                    time: Micros::ZERO,
                    wall_clock: jiff::Timestamp::UNIX_EPOCH,
                },
                overrides: Default::default(),
                roost: serde_json::from_value(roost).expect("this is a roost as it is saved"),
                season: String::new(),
                is_demo: false,
                has_scene: true,
            }),
            strokes: strokes.peekable(),
            ratings,
        };
        (0..=GATHERING_S * STEPS_PER_SECOND).for_each(|_| festival.step());
        festival
    }

    fn step(&mut self) {
        let time = self.engine.next_step_time();
        while let Some(stroke) = self.strokes.next_if(|stroke| stroke.time <= time) {
            self.engine.on_stroke(stroke);
        }
        self.engine.on_ratings(Ratings {
            time,
            ..self.ratings
        });
        self.engine.step();
        self.engine.take_effects().for_each(drop);
    }

    fn play_until_full_flight(&mut self) {
        let is_in_flight = |world: &World| {
            let finale = world
                .visit
                .staging()
                .finale
                .filter(|it| it.act == Act::Flight);
            finale.is_some_and(|it| FULL_FLIGHT_S.contains(&it.age_s(world.time())))
        };
        while !is_in_flight(self.engine.world()) {
            self.step();
        }
    }

    async fn frame(&mut self, level: Quality) -> Took {
        self.config.picture.quality = level;
        self.stage.adjust(&self.config);
        let step_start = Instant::now();
        self.step();
        let time = self.engine.world().time();
        let scene = self
            .engine
            .update_scene(time)
            .expect("it was set up with one");
        let params = FrameParams {
            show_keys: true,
            ..FrameParams::at(time)
        };
        let step_ms = step_start.elapsed().as_secs_f64() * 1e3;
        let draw = || {
            let drawn = self.stage.draw(scene, &params, Micros::ZERO);
            drawn.expect("the driver draws a picture of this size");
        };
        Took {
            step_ms,
            ..timed(draw).await
        }
    }
}

/// From a frame's first draw call to the next frame's start.
#[derive(Clone, Copy)]
struct Took {
    wall_ms: f64,
    /// Of all threads.
    processor_ms: f64,
    /// The world's step before it.
    step_ms: f64,
}

fn processor_ms() -> f64 {
    unsafe extern "C" {
        /// In microseconds, on Linux and macOS.
        safe fn clock() -> std::ffi::c_long;
    }
    clock() as f64 / 1e3
}

async fn timed(draw: impl FnOnce()) -> Took {
    let (start, processor_start) = (Instant::now(), processor_ms());
    draw();
    next_frame().await;
    // A graphics card would else be timed only for taking the orders.
    // SAFETY: the context is current.
    unsafe { macroquad::miniquad::gl::glFinish() };
    Took {
        wall_ms: start.elapsed().as_secs_f64() * 1e3,
        processor_ms: processor_ms() - processor_start,
        step_ms: 0.0,
    }
}

/// The peer: one texture of the window's size, unblended. It shares no code with the stage.
struct Peer(Texture2D, Material);

impl Peer {
    fn new() -> Self {
        let (width, height) = (screen_width() as u16, screen_height() as u16);
        let bytes = 0..4 * usize::from(width) * usize::from(height);
        let rgba: Vec<u8> = bytes.map(|index| (index % 251) as u8).collect();
        let shaders = ShaderSource::Glsl {
            vertex: "#version 100
                attribute vec3 position; attribute vec2 texcoord; varying vec2 place;
                uniform mat4 Model, Projection;
                void main() { place = texcoord; gl_Position = Projection * Model * vec4(position, 1); }",
            fragment: "#version 100
                precision highp float; varying vec2 place; uniform sampler2D Texture;
                void main() { gl_FragColor = texture2D(Texture, place); }",
        };
        let material = load_material(shaders, Default::default()).expect("the shader compiles");
        let texture = Texture2D::from_rgba8(width, height, &rgba);
        texture.set_filter(macroquad::prelude::FilterMode::Nearest);
        Self(texture, material)
    }

    fn draw(&self) {
        let whole = DrawTextureParams {
            dest_size: Some(vec2(screen_width(), screen_height())),
            ..Default::default()
        };
        gl_use_material(&self.1);
        draw_texture_ex(&self.0, 0.0, 0.0, WHITE, whole);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Empty,
    Copy,
    Level(Quality),
    /// These are at the level that `auto` picks.
    Finale,
    FullRoost,
}

async fn measure(config_text: Option<String>) {
    let (copy, renderer) = (Peer::new(), Renderer::in_use());
    let mut finale = config_text
        .is_none()
        .then(|| Festival::gathered(&Config::default(), 0));
    let mut config = Config::with(&config_text.unwrap_or_default());
    (config.picture.quality, config.finale.enabled) = (Quality::Auto, false);
    let [mut festival, mut evening] =
        [0, PERCHES].map(|own_birds| Festival::gathered(&config, own_birds));
    let auto = Row::Level(festival.stage.quality());
    let rows = [Row::Empty, Row::Copy]
        .into_iter()
        .chain(LADDER.map(Row::Level))
        .chain([Row::FullRoost]);
    let rows = rows.chain(finale.as_ref().map(|_| Row::Finale));
    let mut table: Vec<(Row, Vec<Took>)> = rows.map(|row| (row, Vec::new())).collect();
    let frames = if renderer.is_software() {
        SOFTWARE_FRAMES
    } else {
        GPU_FRAMES
    };
    for _ in 0..ROUNDS {
        for (row, times) in &mut table {
            if let (Row::Finale, Some(finale)) = (*row, &mut finale) {
                finale.play_until_full_flight();
            }
            if let Row::Level(level) = *row {
                // A level with other wind takes some frames to come.
                while festival.stage.quality() != level {
                    festival.frame(level).await;
                }
            }
            for frame in 0..WARM_UP_FRAMES + frames {
                let took = match (*row, &mut finale) {
                    (Row::Copy, _) => timed(|| copy.draw()).await,
                    (Row::Level(level), _) => festival.frame(level).await,
                    (Row::Finale, Some(finale)) => finale.frame(Quality::Auto).await,
                    (Row::FullRoost, _) => evening.frame(Quality::Auto).await,
                    _ => timed(|| ()).await,
                };
                times.extend((frame >= WARM_UP_FRAMES).then_some(took));
            }
        }
    }
    let world = festival.engine.world();
    let (birds, people) = (world.flock.len(), world.crowd.len());
    let (width, height) = macroquad::miniquad::window::screen_size();
    println!(
        "{width}x{height}, {birds} birds, {people} people, on {}",
        renderer.name
    );
    report(
        &table,
        auto,
        finale.map_or(0, |finale| finale.engine.world().flock.len()),
    );
}

fn report(table: &[(Row, Vec<Took>)], auto: Row, finale_birds: usize) {
    let sorted = |row: Row, figure: fn(&Took) -> f64| {
        let times = table
            .iter()
            .filter(|(it, _)| *it == row)
            .flat_map(|(_, times)| times);
        let mut millis: Vec<f64> = times.map(figure).collect();
        millis.sort_by(f64::total_cmp);
        millis
    };
    let mean = |row, figure| {
        let millis = sorted(row, figure);
        millis.iter().sum::<f64>() / millis.len() as f64
    };
    let worst = |row, figure| {
        let millis = sorted(row, figure);
        millis[millis.len() * 99 / 100]
    };
    let copies = |row, figure| mean(row, figure) / mean(Row::Copy, figure);
    let wall = |took: &Took| took.wall_ms;
    println!(
        "{:18}  mean ms  99th ms  99th with the step  in copies  by processor time",
        ""
    );
    for &(row, _) in table {
        let name = match row {
            Row::Empty => "nothing".to_owned(),
            Row::Copy => "one texture".to_owned(),
            Row::Level(level) => format!("{level:?}").to_lowercase(),
            Row::FullRoost => "full roost".to_owned(),
            Row::Finale => format!("finale, {finale_birds} birds"),
        };
        println!(
            "{name:18} {:8.1} {:8.1} {:19.1} {:10.2} {:18.2}",
            mean(row, wall),
            worst(row, wall),
            worst(row, |took| took.wall_ms + took.step_ms),
            copies(row, wall),
            copies(row, |took| took.processor_ms),
        );
    }
    if table.iter().any(|(row, _)| *row == Row::Finale) {
        println!("copies finale {:.2}", copies(Row::Finale, wall));
    }
    println!("copies high {:.2}", copies(Row::Level(Quality::High), wall));
    println!("copies {:.2}", copies(auto, wall));
}

pub fn run(arguments: &[String]) {
    let size = arguments
        .first()
        .map_or("1920x1080", String::as_str)
        .split_once('x');
    let sides = size.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (window_width, window_height) = sides.expect("the size is WxH");
    let text = arguments
        .get(1)
        .map(|path| std::fs::read_to_string(path).expect("the config file can be read"));
    let mut window = macroquad::miniquad::conf::Conf {
        window_width,
        window_height,
        high_dpi: true,
        ..Default::default()
    };
    // The display's refresh would else set every figure.
    window.platform.swap_interval = Some(0);
    macroquad::Window::from_config(window, measure(text));
}
