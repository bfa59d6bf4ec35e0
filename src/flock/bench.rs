//! Times the whole flock step beside a boids step on kiddo, and measures how it scales.
//! Arguments pick parts, from `scaling`, `threads`, `limit`, `memory`, `murmuration` and `peer`; none runs them all.

mod heap;
mod peer;
mod trial;

use super::flight::STEPS_PER_LOOK;
use super::starlings::MurmurationMetrics;
use crate::model::STEPS_PER_SECOND;
use peer::Boids;
use trial::{Layout, Trial};

/// Each figure is the best of this many rounds, taken in turn with what it is compared to.
const ROUNDS: usize = 7;
/// A round is at least this many bird-steps, so that a coarse clock will do.
const ROUND_BIRD_STEPS: usize = 300_000;
const GREAT_FLOCK: usize = 100_000;

/// A function that gives the time in nanoseconds.
type Clock = fn() -> f64;

/// Prints the figures. The last line is `like-for-like X`, the lowest of the ratios to the peer.
pub fn run(args: &[String], cpu_ns: Clock, wall_ns: Clock) {
    let parts: [(&str, &dyn Fn()); 6] = [
        ("scaling", &|| scaling(cpu_ns)),
        ("threads", &|| threads(wall_ns)),
        ("limit", &|| at_the_limit(wall_ns)),
        ("memory", &memory),
        ("murmuration", &murmuration),
        ("peer", &|| beside_the_peer(cpu_ns)),
    ];
    let named = |name: &str| args.iter().any(|arg| arg == name);
    let all = !parts.iter().any(|(name, _)| named(name));
    for (name, part) in parts {
        if all || named(name) {
            part();
        }
    }
}

fn scaling(cpu_ns: Clock) {
    println!("ns per bird and step, one thread");
    for layout in Layout::ALL {
        let sizes = [(1000, 1), (GREAT_FLOCK, 1), (GREAT_FLOCK, 16)];
        let mut trials = sizes.map(|(birds, species)| Trial::new(layout, birds, species, 1));
        let [small, great, mixed] = best_of(|| trials.each_mut().map(|one| round(one, cpu_ns)));
        println!(
            "  {layout}: 1,000 birds {small:.0}; 100,000 birds {great:.0} ({:.2} times); \
             as 16 species {mixed:.0} ({:.2} times)",
            great / small,
            mixed / great,
        );
    }
}

fn threads(wall_ns: Clock) {
    println!("ns per bird and step by the wall clock, 100,000 birds (needs two idle cores)");
    for layout in Layout::ALL {
        let mut trials = [1, 2].map(|threads| Trial::new(layout, GREAT_FLOCK, 4, threads));
        let [one, two] = best_of(|| trials.each_mut().map(|trial| round(trial, wall_ns)));
        let gain = one / two;
        println!("  {layout}: one thread {one:.0}; two {two:.0} ({gain:.2} times as fast)");
    }
}

fn at_the_limit(wall_ns: Clock) {
    const MOST_BIRDS: usize = 200_000;
    println!("ms per step by the wall clock, 200,000 birds on two threads; a step has 16.7");
    for layout in Layout::ALL {
        let mut trial = Trial::new(layout, MOST_BIRDS, 4, 2);
        let [ns] = best_of(|| [round(&mut trial, wall_ns)]);
        println!("  {layout}: {:.1}", ns * MOST_BIRDS as f64 / 1e6);
    }
}

fn memory() {
    const STEPS: usize = 300;
    println!("memory, 100,000 birds of 16 species");
    for threads in [1, 2] {
        let (mut trial, held) =
            heap::during(|| Trial::new(Layout::Gathered, GREAT_FLOCK, 16, threads));
        let bytes = held.bytes / trial.flock.len() as isize;
        let made = heap::during(|| trial.step(STEPS)).1.allocations;
        println!("  threads {threads}: {bytes} bytes a bird; {made} allocations in {STEPS} steps");
    }
}

fn murmuration() {
    println!(
        "a murmuration, twice a second from 25 to 85 s: median, and the value that nine looks in ten reach"
    );
    for (world, text) in [
        (
            "murmuration.toml",
            include_str!("../../config/murmuration.toml"),
        ),
        ("default world", ""),
    ] {
        for birds in [5000, 50_000] {
            let mut trial = Trial::called(text, birds);
            trial.step(25 * STEPS_PER_SECOND as usize);
            let looks: Vec<MurmurationMetrics> = (0..120)
                .map(|_| {
                    trial.step(STEPS_PER_SECOND as usize / 2);
                    MurmurationMetrics::of(&trial.flock)
                })
                .collect();
            let [usual, low] = [0.5, 0.1].map(|part| MurmurationMetrics::quantile(&looks, part));
            println!(
                "  {world}, {} birds: polarisation {:.2} ({:.2}); axes 1 : {:.1} : {:.1} ({:.1}); correlation {:.2} ({:.2})",
                trial.flock.len(),
                usual.polarisation,
                low.polarisation,
                usual.axes[0],
                usual.axes[1],
                low.axes[1],
                usual.correlation,
                low.correlation,
            );
        }
    }
}

fn beside_the_peer(cpu_ns: Clock) {
    println!(
        "ns per bird and step, one thread, beside boids on kiddo's seven nearest; both look every third step"
    );
    let mut lowest = f64::INFINITY;
    for birds in [10_000, GREAT_FLOCK] {
        for layout in Layout::ALL {
            let mut trial = Trial::new(layout, birds, 4, 1);
            let mut recall = 1.0_f64;
            let [ours, theirs] = best_of(|| {
                let ours = round(&mut trial, cpu_ns);
                recall = recall.min(peer::recall(&trial.flock.neighbours.found()));
                // The peer starts each round from our birds, so both meet the same crowding.
                let mut boids = Boids::like(&trial.flock);
                let steps = steps_in_a_round(trial.flock.len());
                let start = cpu_ns();
                (0..steps).for_each(|_| boids.step());
                [
                    ours,
                    (cpu_ns() - start) / (steps * trial.flock.len()) as f64,
                ]
            });
            lowest = lowest.min(theirs / ours);
            println!(
                "  {birds} {layout}: ours {ours:.0}; kiddo {theirs:.0}; ratio {:.2}; \
                 true nearest found at the worst look {:.1}%",
                theirs / ours,
                100.0 * recall,
            );
        }
    }
    println!("like-for-like {lowest:.2}");
}

/// The steps of one round, rounded up to a whole number of looks.
fn steps_in_a_round(birds: usize) -> usize {
    (ROUND_BIRD_STEPS / birds).next_multiple_of(STEPS_PER_LOOK as usize)
}

/// Times one round, in nanoseconds per bird and step.
fn round(trial: &mut Trial, clock_ns: Clock) -> f64 {
    let birds = trial.flock.len();
    let steps = steps_in_a_round(birds);
    let start = clock_ns();
    trial.step(steps);
    (clock_ns() - start) / (steps * birds) as f64
}

fn best_of<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..ROUNDS).fold([f64::INFINITY; N], |best, _| {
        let next = round();
        std::array::from_fn(|index| best[index].min(next[index]))
    })
}
