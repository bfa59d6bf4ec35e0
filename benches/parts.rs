//! Runs one part's benchmark. Start it through `scripts/bench.sh`, which sets up its peer.

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if worldtree::bench::run(&arguments) {
        return ExitCode::SUCCESS;
    }
    eprintln!("name a benchmark; scripts/bench.sh lists them");
    ExitCode::FAILURE
}
