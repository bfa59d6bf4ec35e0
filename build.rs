//! Builds every file of `seasons/` into the program, in the order of their names.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=seasons");
    let files = fs::read_dir("seasons")?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<io::Result<Vec<PathBuf>>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == "toml"));
    files.sort();
    let texts = files.iter().map(fs::read_to_string);
    let texts = texts.collect::<io::Result<Vec<_>>>()?;
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("seasons.rs"), format!("{texts:?}"))
}
