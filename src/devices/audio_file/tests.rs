use std::fs;
use std::process::Command;

use super::*;

/// A sound that is loud and then quiet, so that the first frames mislead about the bitrate.
const SOUND: &str = "anoisesrc=d=4:r=44100:seed=1,volume='if(lt(t,0.5),0.8,0.0001)':eval=frame";

/// Encodes one of ffmpeg's own sounds in `folder`. `options` ends with the name of the file.
pub fn encode_in(folder: &Path, sound: &str, options: &str) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder);
    ffmpeg.args(["-nostdin", "-y", "-v", "error", "-f", "lavfi", "-i", sound]);
    let status = ffmpeg.args(options.split(' ')).status();
    assert!(status.expect("ffmpeg is installed").success(), "{options}");
    fs::read(folder.join(options.rsplit(' ').next().unwrap())).unwrap()
}

struct Studio(tempfile::TempDir);

impl Studio {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn encode(&self, options: &str) -> Vec<u8> {
        encode_in(self.0.path(), SOUND, options)
    }

    /// How long the file's sound lasts, and when its loud parts end.
    fn read(&self, bytes: &[u8]) -> Result<(f64, Vec<f64>), String> {
        let path = self.0.path().join("a file");
        fs::write(&path, bytes).unwrap();
        let explain = |cause: Unreadable| format!("{cause}; {}", cause.remedy(&path));
        let mut file = AudioFile::open(&path).map_err(explain)?;
        let (mut seconds, mut ends) = (0.0, Vec::<f64>::new());
        while let Some(block) = file.next_block().map_err(explain)? {
            for frame in block.samples.chunks_exact(block.channels) {
                seconds += 1.0 / f64::from(block.rate_hz);
                if frame[0].abs() > 0.2 {
                    ends.pop_if(|end| seconds - *end < 1.0);
                    ends.push(seconds);
                }
            }
        }
        Ok((seconds, ends))
    }
}

const WITH_A_LENGTH: [&str; 8] = [
    "a.wav",
    "a.aiff",
    "-c:a pcm_s16le sowt.aiff",
    "a.flac",
    "a.ogg",
    "a.mp3",
    "-movflags faststart a.m4a",
    "-c:a alac alac.m4a",
];

#[test]
fn every_format_reads_to_its_end_and_keeps_its_time() {
    let studio = Studio::new();
    let (_, in_wav) = studio.read(&studio.encode("a.wav")).unwrap();
    for options in WITH_A_LENGTH {
        let (seconds, ends) = studio.read(&studio.encode(options)).unwrap();
        assert!((seconds - 4.0).abs() < 0.005, "{options}: {seconds}");
        assert!((ends[0] - in_wav[0]).abs() < 0.003, "{options}: {ends:?}");
    }
}

#[test]
fn a_header_that_is_absent_or_wrong_loses_no_sound() {
    let studio = Studio::new();
    let mut counts_no_frames = studio.encode("-q:a 2 a.mp3");
    let tag = counts_no_frames.windows(4).position(|it| it == b"Xing");
    counts_no_frames[tag.unwrap() + 8..][..4].fill(0);
    let mut outer_size_short = studio.encode("a.wav");
    outer_size_short[6] -= 1;
    for bytes in [
        studio.encode("-q:a 2 -write_xing 0 a.mp3"),
        studio.encode("a.aac"),
        counts_no_frames,
        outer_size_short,
    ] {
        let (seconds, _) = studio.read(&bytes).unwrap();
        assert!((3.999..4.06).contains(&seconds), "{seconds}");
    }
}

#[test]
fn an_m4a_from_apples_encoder_begins_and_ends_where_its_tag_says() {
    let atom = |name: &str, body: &[u8]| {
        [
            &(body.len() as u32 + 8).to_be_bytes(),
            name.as_bytes(),
            body,
        ]
        .concat()
    };
    let parts = [
        atom("mean", b"\0\0\0\0com.apple.iTunes"),
        atom("name", b"\0\0\0\0iTunSMPB"),
        atom(
            "data",
            b"\0\0\0\x01\0\0\0\0 00000000 00000840 000001CA 00000000000204CC",
        ),
    ];
    let (studio, tag) = (Studio::new(), atom("----", &parts.concat()));
    // ffmpeg cannot write that tag, so it takes the place of a comment of its size.
    let mut bytes = studio.encode(&format!(
        "-metadata comment={} a.m4a",
        "x".repeat(tag.len() - 24)
    ));
    let (_, plain_ends) = studio.read(&bytes).unwrap();
    let comment = bytes.windows(4).rposition(|it| it == b"\xA9cmt").unwrap() - 4;
    bytes[comment..][..tag.len()].copy_from_slice(&tag);
    let (seconds, ends) = studio.read(&bytes).unwrap();
    assert!((seconds - 3.0).abs() < 1e-6, "{seconds}");
    assert!(((plain_ends[0] - ends[0]) * 44_100.0 - (2112.0 - 1024.0)).abs() < 0.5);
}

#[test]
fn vorbis_inside_a_wav_file_reads_like_the_ogg_that_it_is() {
    let studio = Studio::new();
    let ogg = studio.encode("a.ogg");
    let mut header = studio.encode("-t 0 -bitexact a.wav");
    header[20..22].copy_from_slice(b"Og");
    assert_eq!(
        studio.read(&[&header[..], &ogg].concat()),
        studio.read(&ogg)
    );
}

#[test]
fn a_flac_of_768_khz_reads_whole() {
    let studio = Studio::new();
    studio.encode("-ar 768000 a.wav");
    // ffmpeg cannot encode that rate.
    let mut sox = Command::new("sox");
    sox.args(["a.wav", "a.flac"]).current_dir(&studio.0);
    assert!(sox.status().unwrap().success());
    let whole = fs::read(studio.0.path().join("a.flac")).unwrap();
    let (seconds, ends) = studio.read(&whole).unwrap();
    assert!(
        (seconds - 4.0).abs() < 0.001 && (ends[0] - 0.5).abs() < 0.03,
        "{seconds} {ends:?}"
    );
    let cut = studio.read(&whole[..whole.len() * 3 / 4]).unwrap_err();
    assert!(cut.contains("cut short"), "{cut}");
}

#[test]
fn joined_files_read_whole_though_rate_and_channels_change() {
    let studio = Studio::new();
    for format in ["mp3", "ogg"] {
        let parts = ["-ac 1", "-ac 1", "-ac 2", "-ac 2 -ar 32000"];
        let parts = parts.map(|options| studio.encode(&format!("{options} a.{format}")));
        let (seconds, ends) = studio.read(&parts.concat()).unwrap();
        assert!((15.99..16.2).contains(&seconds), "{format}: {seconds}");
        assert_eq!(ends.len(), 4, "{format}");
    }
}

#[test]
fn an_ogg_joined_to_itself_reads_whole_and_joined_flacs_are_refused() {
    let studio = Studio::new();
    let (seconds, _) = studio.read(&studio.encode("a.ogg").repeat(2)).unwrap();
    assert!((seconds - 8.0).abs() < 0.05, "{seconds}");
    let [long, short] = ["a.flac", "-t 1 a.flac"].map(|options| studio.encode(options));
    for [first, second] in [[&long, &long], [&short, &long], [&long, &short]] {
        let message = studio.read(&[&first[..], second].concat()).unwrap_err();
        assert!(message.contains("damaged"), "{message}");
    }
}

#[test]
fn joined_mp3s_have_no_gap_and_their_cover_pictures_are_not_heard() {
    let studio = Studio::new();
    let cover = "-f lavfi -i color=s=300x300:d=0.04,noise=alls=99 -map 0 -map 1 -c:v png a.mp3";
    let one = studio.encode(cover);
    let (seconds, ends) = studio.read(&one.repeat(3)).unwrap();
    assert!(
        (seconds - 12.0).abs() < 0.001 && ends.len() == 3,
        "{seconds}"
    );
    let cut = studio.read(&one.repeat(2)[..2 * one.len() - 9000]);
    assert!(cut.unwrap_err().contains("cut short"));
}

#[test]
fn a_file_that_is_cut_short_or_damaged_says_so() {
    let studio = Studio::new();
    for options in WITH_A_LENGTH {
        let whole = studio.encode(options);
        let message = studio.read(&whole[..whole.len() * 3 / 4]).unwrap_err();
        assert!(message.contains("cut short"), "{options}: {message}");
    }
    for options in ["a.flac", "a.ogg", "a.mp3"] {
        let mut holed = studio.encode(options);
        let tenth = holed.len() / 10;
        holed[6 * tenth..7 * tenth].fill(0);
        let message = studio.read(&holed).unwrap_err();
        assert!(message.contains("damaged"), "{options}: {message}");
    }
}

#[test]
fn a_format_that_we_lack_is_named_with_a_command_that_converts_it() {
    let studio = Studio::new();
    for (options, name) in [
        ("a.opus", "Opus"),
        ("-c:a libopus a.mp4", "Opus"),
        ("-rf64 always a.wav", "RF64"),
        ("-c:a adpcm_ms a.wav", "ADPCM"),
        ("a.wma", "WMA"),
        ("a.webm", "WebM"),
    ] {
        let message = studio.read(&studio.encode(options)).unwrap_err();
        assert!(message.contains(name), "{options}: {message}");
        let command = message.split('`').nth(1).unwrap();
        let converted = Command::new("sh").args(["-c", command]).output().unwrap();
        assert!(converted.status.success(), "{command}");
        let result = studio.0.path().join("a file.flac");
        assert!(studio.read(&fs::read(&result).unwrap()).unwrap().0 > 3.9);
        fs::remove_file(result).unwrap();
    }
}
