//! The way in for `benches/parts.rs`. Each part's benchmark lives beside its code.
//! The pure parts have no clock, so theirs are given one from here.

use std::sync::LazyLock;
use std::time::Instant;

/// Runs the benchmark that the first argument names. Returns whether there is one.
pub fn run(arguments: &[String]) -> bool {
    let Some((name, arguments)) = arguments.split_first() else {
        return false;
    };
    match name.as_str() {
        "crowd" => crate::crowd::bench::run(arguments, cpu_ns),
        "finale" => crate::world::bench::run(wall_ns),
        "flock" => crate::flock::bench::run(arguments, cpu_ns, wall_ns),
        "frame" => crate::show::bench::run(arguments),
        "latency" => crate::devices::speakers::bench::run(arguments),
        "metre" => crate::scoring::metre_bench::run(),
        "mixer" => crate::music::bench::run(wall_ns),
        "onsets" => crate::onset::bench::run(arguments),
        "scoring" => crate::scoring::bench::run(cpu_ns),
        _ => return false,
    }
    true
}

fn wall_ns() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as f64
}

/// This thread's time on a core where Linux tells it, so that other programs do not count.
fn cpu_ns() -> f64 {
    // Yielding makes the kernel bring its count up to date.
    std::thread::yield_now();
    let stats = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let on_core = stats.split(' ').next().and_then(|ns| ns.parse().ok());
    on_core.filter(|&ns| ns > 0.0).unwrap_or_else(wall_ns)
}
