//! Choosing one of the venue's files: from the usual folders, or by its path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use directories::UserDirs;
use egui::{ComboBox, Ui};

use super::fields::Field;
use crate::config::{expand_home, has_extension, visible_files_in};

const MOST_LISTED: usize = 200;

/// The list is made when it drops down.
#[derive(Default)]
pub struct FileChoice(Option<Vec<PathBuf>>);

impl FileChoice {
    /// `folder` is the config's. Returns whether another file, or none, has been chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        chosen: &mut PathBuf,
        folder: &Path,
        is_of_the_kind: fn(&Path) -> bool,
    ) -> bool {
        let before = chosen.clone();
        ui.horizontal(|ui| {
            ui.label(name);
            let choice = ComboBox::from_id_salt(name)
                .width(200.0)
                .height(320.0)
                .truncate();
            let shown = choice.selected_text(title(chosen)).show_ui(ui, |ui| {
                let files = self
                    .0
                    .get_or_insert_with(|| files_near(folder, is_of_the_kind));
                for file in [&PathBuf::new()].into_iter().chain(&*files) {
                    ui.selectable_value(chosen, file.clone(), title(file));
                }
            });
            if shown.response.clicked() {
                self.0 = None;
            }
            let field = Field::new(name, 320.0).hint("or type its path");
            match field
                .entry(ui, &chosen.to_string_lossy())
                .as_deref()
                .map(str::trim)
            {
                Some("") => chosen.clear(),
                Some(typed) => *chosen = folder.join(expand_home(Path::new(typed))),
                None => {}
            }
        });
        ui.weak(format!(
            "Files are offered from Desktop, Downloads, Music, Pictures and {}.",
            folder.display()
        ));
        *chosen != before
    }
}

fn title(file: &Path) -> String {
    file.file_name()
        .map_or("None".into(), |name| name.to_string_lossy().into_owned())
}

pub fn is_png(path: &Path) -> bool {
    has_extension(path, "png")
}

/// The user's Desktop and Downloads, which may have names in their language.
pub fn usual_folders() -> BTreeSet<PathBuf> {
    folders_called(
        ["~/Desktop", "~/Downloads"],
        [UserDirs::desktop_dir, UserDirs::download_dir],
    )
}

fn folders_called(names: [&str; 2], own: [fn(&UserDirs) -> Option<&Path>; 2]) -> BTreeSet<PathBuf> {
    let user = UserDirs::new();
    let own = own
        .iter()
        .filter_map(|it| Some(it(user.as_ref()?)?.to_owned()));
    own.chain(names.map(|it| expand_home(it.as_ref())))
        .collect()
}

fn files_near(folder: &Path, is_of_the_kind: fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut folders = usual_folders();
    folders.extend(folders_called(
        ["~/Music", "~/Pictures"],
        [UserDirs::audio_dir, UserDirs::picture_dir],
    ));
    folders.insert(folder.to_owned());
    let files = folders
        .iter()
        .flat_map(|it| visible_files_in(it).unwrap_or_default());
    // A name that is not Unicode could not be saved.
    files
        .filter(|it| is_of_the_kind(it) && it.is_file() && it.to_str().is_some())
        .take(MOST_LISTED)
        .collect()
}
