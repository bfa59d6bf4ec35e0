//! The way in for `benches/parts.rs`. Each part's benchmark lives beside its code.

/// Runs the benchmark that the first argument names. Returns whether there is one.
pub fn run(arguments: &[String]) -> bool {
    let Some((name, arguments)) = arguments.split_first() else {
        return false;
    };
    let bench: fn(&[String]) = match name.as_str() {
        "crowd" => crate::crowd::bench::run,
        "flock" => crate::flock::bench::run,
        "frame" => crate::stage::bench::run,
        "latency" => crate::devices::speakers::bench::run,
        _ => return false,
    };
    bench(arguments);
    true
}
