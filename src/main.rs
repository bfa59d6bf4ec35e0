//! The `worldtree` program.

fn main() -> std::process::ExitCode {
    worldtree::run()
}
