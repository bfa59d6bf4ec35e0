//! Tests of the real program, sorted by what they need of the computer.
//! `scripts/test.sh` runs each folder with its own priority and number of threads.

#![cfg(target_os = "linux")]

mod browser;
mod film;
mod live;
mod offline;
mod rig;
mod screen;
mod vm;
