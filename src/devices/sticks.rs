//! USB sticks, and other disks that have been plugged in.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::config::visible_files_in;

/// Their folders. It can take seconds.
pub fn mounted() -> Vec<PathBuf> {
    if cfg!(windows) {
        return ('D'..='Z')
            .map(|letter| PathBuf::from(format!("{letter}:\\")))
            .filter(|it| it.is_dir())
            .collect();
    }
    mount_new_ones();
    let user = std::env::var("USER").unwrap_or_default();
    let parents = [
        format!("/media/{user}"),
        format!("/run/media/{user}"),
        "/Volumes".to_owned(),
    ];
    let folders = parents
        .iter()
        .flat_map(|it| visible_files_in(Path::new(it)).unwrap_or_default());
    // A Mac lists its own disk as a link.
    folders
        .filter(|it| it.is_dir() && !it.is_symlink())
        .collect()
}

/// A kiosk has no desktop to do this.
fn mount_new_ones() {
    let run = |program: &str, arguments: &[&str]| {
        Command::new(program)
            .args(arguments)
            .stdin(Stdio::null())
            .output()
    };
    let Ok(listed) = run(
        "lsblk",
        &[
            "--json",
            "--list",
            "--output",
            "PATH,HOTPLUG,FSTYPE,MOUNTPOINT",
        ],
    ) else {
        return;
    };
    for device in unmounted_in(&listed.stdout) {
        drop(run(
            "udisksctl",
            &["mount", "--no-user-interaction", "--block-device", &device],
        ));
    }
}

fn unmounted_in(listed: &[u8]) -> Vec<String> {
    let listed: serde_json::Value = serde_json::from_slice(listed).unwrap_or_default();
    let devices = listed["blockdevices"].as_array().into_iter().flatten();
    let is_a_stick = |it: &&serde_json::Value| {
        it["hotplug"] == true
            && it["mountpoint"].is_null()
            && ["vfat", "exfat", "ntfs"]
                .iter()
                .any(|kind| it["fstype"] == *kind)
    };
    devices
        .filter(is_a_stick)
        .filter_map(|it| Some(it["path"].as_str()?.to_owned()))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_plugged_in_disk_that_is_not_mounted_is_mounted() {
        let listed = br#"{"blockdevices": [
            {"path": "/dev/sda1", "hotplug": false, "fstype": "vfat", "mountpoint": null},
            {"path": "/dev/sdb", "hotplug": true, "fstype": null, "mountpoint": null},
            {"path": "/dev/sdb1", "hotplug": true, "fstype": "exfat", "mountpoint": null},
            {"path": "/dev/sdc1", "hotplug": true, "fstype": "vfat", "mountpoint": "/media/hall/STICK"}]}"#;
        assert_eq!(super::unmounted_in(listed), ["/dev/sdb1"]);
    }
}
