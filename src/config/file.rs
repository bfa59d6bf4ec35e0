//! A user's config file: read, laid over the defaults, and its mistakes traced to their lines.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use toml::{Table, Value};

use super::as_typed::{AsTyped, with_lowercase_keys};
use super::line_numbers::{line_at, line_of_key};
use super::secret::may_end_in_a_secret;
use super::shape::shape_mistake;
use super::text::{decode_text, without_typography};
use super::{Config, Mistake, VERSION, default_table};
use crate::model::Fault;

/// The largest file that is read: hundreds of times the size of a real config.
const MAX_BYTES: u64 = 1 << 20;
const PIPE_TIMEOUT: Duration = Duration::from_secs(3);

/// The text of one config file, with plain line ends.
#[derive(Clone, Debug, PartialEq)]
pub struct ConfigFile {
    pub path: PathBuf,
    pub text: String,
    pub(super) has_windows_line_ends: bool,
}

/// In any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let refuse = |cause: &str, remedy: &str| Fault::new(cause, remedy).about(path.display());
        let read = read_with_timeout(path, PIPE_TIMEOUT).ok_or_else(|| {
            refuse(
                "this is a pipe or a device, and no config comes out of it",
                "name an ordinary file",
            )
        })?;
        let bytes = read.map_err(|error| {
            refuse(
                &format!("cannot read the config: {error}"),
                "check the path and its permissions",
            )
        })?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(refuse(
                "a config may be 1 MiB at most",
                "check that this is the right file",
            ));
        }
        Ok(Self::from_bytes(path, &bytes))
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        let decoded = decode_text(bytes);
        let mut text = decoded.replace("\r\n", "\n").replace('\r', "\n");
        // Curly quotes inside a caption are meant, so they go only if that mends the file.
        let plain = without_typography(&text);
        if plain != text && text.parse::<Table>().is_err() && plain.parse::<Table>().is_ok() {
            text = plain;
        }
        Self {
            path: path.to_owned(),
            text,
            has_windows_line_ends: decoded.contains("\r\n"),
        }
    }

    /// Whether the file sets nothing at all, as when it was emptied or filled with zeros.
    pub fn is_blank(&self) -> bool {
        let table = self.text.replace('\0', "").parse::<Table>();
        table.is_ok_and(|table| table.is_empty())
    }

    /// The checked settings, with paths made relative to the file's folder.
    pub fn config(&self) -> Result<Config, Fault> {
        let (mut config, folder) = (self.config_as_written()?, self.folder());
        for path in config.paths_mut() {
            *path = folder.join(expand_home(path));
        }
        Ok(config)
    }

    /// The checked settings, with paths as they stand in the file.
    pub fn config_as_written(&self) -> Result<Config, Fault> {
        let table = self
            .text
            .parse()
            .map_err(|error| self.syntax_fault(&error))?;
        let mut config = over_defaults(table).map_err(|mistake| self.locate(&mistake))?;
        config.check().map_err(|mistake| self.locate(&mistake))?;
        config.normalise();
        Ok(config)
    }

    /// The folder from which the file's relative paths begin.
    pub fn folder(&self) -> PathBuf {
        let whole_path = std::path::absolute(&self.path).unwrap_or_default();
        whole_path.parent().unwrap_or(Path::new("")).to_owned()
    }

    /// The mistake with its file and line.
    pub fn locate(&self, mistake: &Mistake) -> Fault {
        let (mut fault, path) = (Fault::from(mistake), self.path.display());
        match line_of_key(&self.text, &mistake.key) {
            Some(line) => fault.about(format!("{path}: line {line}")),
            None => {
                fault.remedy += " (the default applies, as the file does not set it)";
                fault.about(path)
            }
        }
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> Fault {
        let number = line_at(&self.text, error.span().map_or(0, |span| span.start));
        let line = self.text.lines().nth(number - 1).unwrap_or_default();
        let place = format!("{}: line {number}", self.path.display());
        if line.contains('\0') {
            let (cause, remedy) = if self.text.contains("\0\0") {
                (
                    "it holds zero bytes, as a file does that a power cut has damaged",
                    "go back to earlier settings, as install.md says",
                )
            } else {
                (
                    "it holds zero bytes, as UTF-16 does without its byte order mark",
                    "save it as UTF-8",
                )
            };
            return Fault::new(cause, remedy).about(place);
        }
        // The parser guesses from the first letter that `table` is a slip for `true`.
        let value = line
            .split_once('=')
            .map_or("", |(_, value)| value.trim_start());
        let is_bare_text = value.starts_with(char::is_alphabetic)
            && ["boolean", "float", "must be quoted"]
                .iter()
                .any(|it| error.message().contains(it));
        let cause = match is_bare_text {
            true => "the value is text with no quotes round it",
            false => error.message().trim_end(),
        };
        let remedy = if cause.contains("duplicate") {
            "keep only one of the two"
        } else if cause.contains("recurs") {
            "nest lists and tables less deeply"
        } else if line.contains('\\') {
            "write paths with / or in 'single quotes'"
        } else {
            "write `key = value`, with text in \"quotes\", a point in decimals and every bracket closed"
        };
        let lines_so_far: Vec<_> = self.text.lines().take(number).collect();
        if may_end_in_a_secret(&lines_so_far.join("\n")) {
            return Fault::new(cause, remedy).about(place);
        }
        let excerpt: String = line.trim().chars().take(60).collect();
        Fault::new(format!("{excerpt:?}: {cause}"), remedy).about(place)
    }
}

/// Reads a file. `None` if a pipe or device has not ended in time; even opening one can hang.
fn read_with_timeout(path: &Path, timeout: Duration) -> Option<io::Result<Vec<u8>>> {
    let (is_ordinary, path) = (path.is_file() || !path.exists(), path.to_owned());
    let read = move || {
        let mut bytes = Vec::new();
        let file = File::open(path)?;
        file.take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    };
    if is_ordinary {
        return Some(read());
    }
    let (sender, outcome) = std::sync::mpsc::sync_channel(1);
    std::thread::Builder::new()
        .spawn(move || sender.send(read()))
        .ok()?;
    outcome.recv_timeout(timeout).ok()
}

/// A leading `~` is the home folder, as in a shell.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

#[cfg(any(test, feature = "bench"))]
impl Config {
    /// The defaults with `text` laid over them, unchecked.
    pub fn with(text: &str) -> Self {
        over_defaults(text.parse().unwrap()).unwrap()
    }
}

pub(super) fn over_defaults(user: Table) -> Result<Config, Mistake> {
    let mut user = with_lowercase_keys(user, "")?;
    // First, because a newer file's unknown keys would hide the real cause.
    if let Some(version) =
        (user.get("version").cloned()).and_then(|it| i64::deserialize(AsTyped(it)).ok())
        && version != VERSION
    {
        return Err(Mistake::new(
            "version",
            format!("this release reads version {VERSION}, not {version}"),
            format!("install a newer worldtree, or write `version = {VERSION}`"),
        ));
    }
    if let Some(Value::Table(music)) = user.get_mut("music")
        && music
            .get("track")
            .is_some_and(|track| track.as_str() != Some(""))
    {
        music.entry("source").or_insert("track".into());
    }
    let mut merged = default_table();
    merge(&mut merged, user);
    Config::from_value(Value::Table(merged))
}

impl Config {
    /// Reads a table that holds every setting. It does not check their values.
    pub fn from_value(value: Value) -> Result<Self, Mistake> {
        serde_path_to_error::deserialize(AsTyped(value))
            .map_err(|error| shape_mistake(&error.path().to_string(), error.inner().message()))
    }
}

fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
