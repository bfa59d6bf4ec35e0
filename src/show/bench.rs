//! Times whole frames in a window at each quality level, beside an empty frame.
//! Arguments: the window's size as `WxH`, then a config file; both are optional.

use std::iter::Peekable;
use std::time::Instant;

use macroquad::prelude::{BLACK, clear_background, next_frame};

use super::core::{Core, Evidence, Wires};
use super::trace::Event;
use crate::config::{Config, Quality};
use crate::model::{Micros, Ratings, STEPS_PER_SECOND, Source, StationId, Stroke, Style};
use crate::music::Feed;
use crate::stage::{Exposure, LADDER, Renderer, Scene, Stage};
use crate::world::World;

/// The levels take turns, so that a busy spell of the machine falls on all of them.
const ROUNDS: usize = 3;
const SOFTWARE_FRAMES: usize = 40;
const GPU_FRAMES: usize = 400;
/// A level's first frames paint what it keeps.
const WARM_UP_FRAMES: usize = 4;
const GATHERING_S: i64 = 40;
const STEPS_BETWEEN_STROKES: usize = 10;

/// The busiest that the show gets: a fine drummer at every station, all locked in.
struct Festival {
    stage: Stage,
    core: Core,
    drummers: Drummers,
}

struct Drummers {
    strokes: Peekable<Box<dyn Iterator<Item = Stroke>>>,
    ratings: Ratings,
    scene: Scene,
}

impl Wires for Drummers {
    fn next_stroke(&mut self, until: Micros) -> Option<Stroke> {
        self.strokes.next_if(|stroke| stroke.time <= until)
    }

    fn ratings(&mut self, time: Micros) -> Option<Ratings> {
        Some(Ratings {
            time,
            ..self.ratings
        })
    }

    fn tell_judge(&mut self, _evidence: Evidence) {}

    fn heard(&mut self, stroke: &Stroke) {
        self.scene.hear(stroke);
    }

    fn trace(&mut self, _time: Micros, _event: Event) {}
}

impl Festival {
    fn new(config: &Config) -> Self {
        let mut ratings = Ratings::silent(Micros::ZERO, config.music.bpm);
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
                note: 38,
                velocity: 100,
                source: Source::File,
            })
        }));
        let mut drummers = Drummers {
            strokes: strokes.peekable(),
            ratings,
            scene: Scene::new(config, 1),
        };
        Self {
            stage: Stage::new(config).expect("the display can draw the picture"),
            core: Core::begin(
                World::new(config, 1, Micros::ZERO),
                Feed::default(),
                &mut drummers,
            ),
            drummers,
        }
    }

    fn step(&mut self) {
        self.core.step(&mut self.drummers);
        self.drummers.scene.follow(&self.core.world);
    }

    /// Milliseconds from the first draw call to the next frame's start, and with the world's step.
    async fn frame(&mut self) -> [f64; 2] {
        let step_start = Instant::now();
        self.step();
        self.drummers.scene.look_at(&self.core.world);
        let time = self.core.world.time();
        let exposure = Exposure {
            time,
            bodies_at: time,
            show_keys: true,
            open: true,
        };
        let start = Instant::now();
        self.stage
            .draw(&self.drummers.scene, &exposure, Micros::ZERO);
        next_frame().await;
        [start, step_start].map(|since| since.elapsed().as_secs_f64() * 1e3)
    }
}

async fn empty_frame() -> [f64; 2] {
    let start = Instant::now();
    clear_background(BLACK);
    next_frame().await;
    [start.elapsed().as_secs_f64() * 1e3; 2]
}

async fn measure(mut config: Config) {
    let mut festival = Festival::new(&config);
    (0..GATHERING_S * STEPS_PER_SECOND).for_each(|_| festival.step());
    let mut times: [Vec<[f64; 2]>; 1 + LADDER.len()] = Default::default();
    let frames = if Renderer::in_use().is_software() {
        SOFTWARE_FRAMES
    } else {
        GPU_FRAMES
    };
    for _ in 0..ROUNDS {
        for (row, times) in times.iter_mut().enumerate() {
            let level = row.checked_sub(1).map(|level| LADDER[level]);
            config.picture.quality = level.unwrap_or(Quality::Lowest);
            festival.stage.adjust(&config.picture);
            for frame in 0..WARM_UP_FRAMES + frames {
                let millis = if level.is_some() {
                    festival.frame().await
                } else {
                    empty_frame().await
                };
                times.extend((frame >= WARM_UP_FRAMES).then_some(millis));
            }
        }
    }
    let (width, height) = macroquad::miniquad::window::screen_size();
    println!(
        "{width}x{height}, {} birds, {} people, on {}",
        festival.core.world.flock.len(),
        festival.core.world.crowd.len(),
        Renderer::in_use().name
    );
    println!(
        "{:8} {:>10} {:>10} {:>12} {:>18}",
        "level", "median ms", "99th ms", "empty frames", "99th with the step"
    );
    let percentile = |row: usize, column: usize, percent: usize| {
        let mut millis: Vec<f64> = times[row].iter().map(|both| both[column]).collect();
        millis.sort_by(f64::total_cmp);
        millis[millis.len() * percent / 100]
    };
    for (row, name) in ["empty", "lowest", "low", "medium", "high"]
        .iter()
        .enumerate()
    {
        let (median, worst) = (percentile(row, 0, 50), percentile(row, 0, 99));
        println!(
            "{name:8} {median:10.1} {worst:10.1} {:12.1} {:18.1}",
            median / percentile(0, 0, 50),
            percentile(row, 1, 99)
        );
    }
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
    macroquad::Window::from_config(window, measure(Config::with(&text.unwrap_or_default())));
}
