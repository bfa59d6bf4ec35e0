//! The guide's voice, and the music of the finale.

use super::*;
use crate::config::Season;
use crate::model::TrackBeat;
use crate::model::{Act, Cue, Finale, SeasonId, Seasons, Staging, Tap, TapKind};

impl Studio {
    fn tap(&mut self, after_s: f64, kind: TapKind) {
        let Stroke {
            time,
            station,
            velocity,
            ..
        } = self.stroke(after_s, 1, 38, 90);
        self.mixer.take_cue(&Cue::Tap(Tap {
            time,
            station,
            velocity,
            kind,
        }));
    }

    /// The level of each second of an act.
    fn act(&mut self, act: Option<Act>, seconds: usize) -> Vec<f32> {
        let finale = act.map(|act| Finale {
            act,
            since: self.now(),
            number: 0,
        });
        self.mixer.take_cue(&Cue::Staging(Staging {
            finale,
            ..Staging::default()
        }));
        (0..seconds).map(|_| rms_db(&self.left(1.0))).collect()
    }
}

#[test]
fn a_tap_sounds_on_time_also_where_drums_make_their_own_sound_unless_the_call_has_ended() {
    let mut studio = Studio::new("music.source = 'none'\nsound.drums = false");
    studio.tap(0.1, TapKind::Call);
    let sound = studio.left(3.0);
    assert!(peak(during(&sound, 0.0..0.099)) == 0.0 && peak(during(&sound, 0.1..0.105)) > 0.05);
    studio.tap(0.1, TapKind::Call);
    studio
        .mixer
        .take_cue(&Cue::CallEnded(StationId::from_index(1)));
    assert!(peak(&studio.left(0.5)) < 1e-4);
}

#[test]
fn pecks_and_songs_from_the_roost_sound_at_the_volume_of_attract_mode() {
    for kind in [TapKind::Peck, TapKind::RoostSong(80)] {
        let [full, half, none] = [1.0, 0.5, 0.0].map(|volume| {
            let mut studio = Studio::new(&format!("attract.volume = {volume:?}\n{NO_MUSIC}"));
            studio.tap(0.0, kind);
            peak(&studio.left(0.3))
        });
        assert!(full > 0.05 && (half / full - 0.5).abs() < 0.01 && none == 0.0);
    }
}

#[test]
fn each_sign_of_a_guide_can_be_heard_and_a_miss_is_lower_than_her_turn_and_success() {
    let sound = |kind| {
        let mut studio = Studio::new(NO_MUSIC);
        studio.tap(0.0, kind);
        studio.left(1.0)
    };
    use TapKind::*;
    let call_db = rms_db(&sound(Call));
    for kind in [
        YourTurn,
        Chirp,
        Miss,
        Rally,
        Halt,
        WindUp,
        Boom,
        Hatch,
        Song(76),
    ] {
        let over_db = rms_db(&sound(kind)) - call_db;
        assert!((-6.0..9.0).contains(&over_db), "{kind:?} {over_db}");
    }
    let notes = [Miss, YourTurn, Chirp].map(|kind| loudest_note(&sound(kind), 55..105));
    assert!(
        notes[0] + 7 < notes[1] && notes[1] + 7 < notes[2],
        "{notes:?}"
    );
}

#[test]
fn the_band_builds_holds_its_breath_lets_go_ends_and_comes_back_after_the_lull() {
    let mut studio = Studio::new("");
    studio.rate(120.0, &[0.8]);
    let before = studio.act(None, 20)[16..].iter().sum::<f32>() / 4.0;
    let gathering = studio.act(Some(Act::Gathering), 6);
    assert!(gathering[5] > before + 3.0, "{before} {gathering:?}");
    assert!(studio.act(Some(Act::Breath), 2)[1] < before - 25.0);
    // Everyone has walked away.
    studio.rate(120.0, &[]);
    let flight = studio.act(Some(Act::Flight), 14);
    assert!(
        flight.iter().all(|db| *db > before + 3.0),
        "{before} {flight:?}"
    );
    let ending = studio.act(Some(Act::Settling), 8);
    assert!(
        ending[2] > ending[1] + 2.0 && ending[2..].is_sorted_by(|a, b| a > b),
        "{ending:?}"
    );
    studio.rate(120.0, &[0.8]);
    assert!(
        studio
            .act(Some(Act::Lull), 7)
            .iter()
            .all(|db| *db < before - 30.0)
    );
    assert!(studio.act(None, 1)[0] < before - 10.0);
    studio.rate(120.0, &[0.8]);
    assert!(studio.act(None, 12)[11] > before - 6.0);
}

#[test]
fn each_season_has_its_own_music_which_is_about_as_loud_as_the_others() {
    let heard = Vec::from_iter((0..Season::all().len()).map(|season| {
        let mut studio = Studio::new("sound.ambience = 0");
        studio.rate(96.0, &[0.9]);
        studio.mixer.take_cue(&Cue::Staging(Staging {
            seasons: Seasons::only(SeasonId(season)),
            ..Staging::default()
        }));
        // A progression of eight bars begins with the mode's own chord.
        let sound = studio.left(21.0);
        let chord = studio.mixer.chord();
        let root = chord.pitch(0, 60);
        (
            rms_db(during(&sound, 5.0..20.0)),
            chord.holds(root + 3),
            chord.pitch(5, root) - root,
            chord.pitch(6, root) - root,
        )
    }));
    let modes = Vec::from_iter(heard[1..4].iter().map(|it| (it.1, it.2, it.3)));
    // A minor third or not, and the semitones to the sixth and the seventh.
    assert_eq!(modes, [(false, 9, 10), (true, 9, 10), (true, 8, 10)]);
    assert!(
        heard.iter().all(|it| (it.0 - heard[0].0).abs() < 2.0),
        "{heard:?}"
    );
}

#[test]
fn a_track_fades_out_at_the_end_of_a_finale_and_in_after_the_lull() {
    let hum = (0..96_000).map(|frame| [((frame as f32 / 20.0).sin() * 9000.0) as i16; 2]);
    let track = Track::looped(hum.collect(), RATE_HZ, TrackBeat::typed(120.0, 0.0)).unwrap();
    let mut studio = Studio::with("music.source = 'track'", Some(track), RATE_HZ, 2);
    studio.rate(120.0, &[]);
    let full = studio.act(Some(Act::Flight), 2)[1];
    let fading = studio.act(Some(Act::Settling), 5);
    assert!(
        fading[0] > full - 4.0 && fading.is_sorted_by(|a, b| a > b),
        "{fading:?}"
    );
    assert!(studio.act(Some(Act::Lull), 2)[1] < -100.0);
    assert!((studio.act(None, 6)[5] - full).abs() < 0.5);
}
