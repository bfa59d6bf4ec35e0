use super::*;

fn after_a_phrase(config: &str) -> Gallery {
    let mut gallery = Gallery::new(&format!("roost.enabled = false\n{config}"));
    gallery.play(1, PHRASE_S);
    gallery
}

impl Gallery {
    /// Waits for the next offer, and answers it with what `answer` makes of its times.
    /// Returns the number of its taps, and whether the answer was accepted.
    fn answer(&mut self, answer: impl Fn(Vec<f64>) -> Vec<f64>) -> (usize, bool) {
        let offers = |it: &Self| it.calls().iter().filter(|call| !call.is_copy).count();
        let before = offers(self);
        self.run_until(|it| offers(it) > before);
        let times_s = self.calls().pop().unwrap().times_s;
        self.run(times_s[times_s.len() - 1] - since_start(self.now()) + 0.8);
        self.play(
            1,
            answer(times_s.iter().map(|it| it - times_s[0]).collect()),
        );
        self.run_until(|it| matches!(it.visit.news(), [News::Answer { .. }]));
        (times_s.len(), self.visit.news()[0].verdict().unwrap().1)
    }
}

#[test]
fn a_short_phrase_is_played_back_and_three_offers_follow_and_then_no_more() {
    let mut gallery = after_a_phrase("");
    gallery.run(120.0);
    let calls = gallery.calls();
    let copies: Vec<_> = calls.iter().map(|call| call.is_copy).collect();
    assert_eq!(copies, [true, false, false, false]);
    let copy = &calls[0].times_s;
    assert_eq!(copy.len(), PHRASE_S.len());
    for (tap_s, stroke_s) in copy.iter().zip(PHRASE_S) {
        assert!((tap_s - copy[0] - (stroke_s - PHRASE_S[0])).abs() < 0.001);
    }
    assert!(copy[0] < 5.0 && calls[1].times_s[0] - copy[4] < 3.0);
    assert!(
        calls
            .iter()
            .all(|call| call.station == 1 && call.at_s + 0.4 < call.times_s[0])
    );
    let planned: Vec<f64> = calls.into_iter().flat_map(|call| call.times_s).collect();
    assert_eq!(gallery.heard_s(TapKind::Call), planned);
    assert_eq!(
        (gallery.is_listening(1), gallery.guide(1).aside),
        (false, 0.0)
    );
}

#[test]
fn one_to_ten_strokes_are_answered_and_a_flam_is_one_stroke() {
    for (strokes, is_copied) in [(1, true), (2, true), (3, true), (10, true), (11, false)] {
        let mut gallery = Gallery::new("");
        gallery.play(
            0,
            (0..strokes).flat_map(|it| [0.0, 0.02].map(|flam| 0.4 * f64::from(it) + flam)),
        );
        gallery.run(10.0);
        let copied = gallery.calls().first().map(|call| call.times_s.len());
        assert_eq!(copied, is_copied.then_some(strokes as usize));
    }
}

#[test]
fn each_tap_is_a_hop_that_lands_on_the_drum() {
    let mut gallery = after_a_phrase("");
    gallery.run_until(|it| !it.calls().is_empty());
    for tap_s in gallery.calls().remove(0).times_s {
        gallery.run_until(|it| since_start(it.now()) > tap_s - 0.13);
        assert!(gallery.guide(1).hop > 0.3 && gallery.guide(1).impact < 0.5);
        gallery.run_until(|it| since_start(it.now()) > tap_s - 0.008);
        let guide = gallery.guide(1);
        assert!(
            guide.hop < 0.1 && guide.aside == 0.0 && guide.impact == 1.0,
            "{guide:?}"
        );
    }
}

#[test]
fn a_good_echo_earns_blossom_and_a_harder_phrase_and_a_miss_only_an_easier_one() {
    let mut gallery = after_a_phrase("");
    let slowly = |times: Vec<f64>| times.iter().map(|it| 1.25 * it).collect();
    let one_too_many = |times: Vec<f64>| [&times[..], &[times[times.len() - 1] + 0.4]].concat();
    assert_eq!(gallery.answer(slowly), (4, true));
    assert_eq!(gallery.answer(one_too_many), (5, true));
    gallery.run(1.0);
    let blossom = gallery.blossom();
    assert!(blossom > 0.15 && gallery.heard_s(TapKind::Chirp).len() == 6);

    assert_eq!(gallery.answer(|_| vec![0.0]), (6, false));
    assert_eq!(
        gallery.answer(|_| (0..9).map(|it| 0.14 * f64::from(it)).collect()),
        (5, false)
    );
    assert_eq!(gallery.answer(|_| vec![0.0, 0.6]), (4, false));
    assert_eq!(gallery.blossom(), blossom);
    for taps in [3, 4, 5, 6, 7, 8, 9, 9] {
        assert_eq!(gallery.answer(|times| times), (taps, true));
    }
}

#[test]
fn a_steady_beat_of_fifty_a_minute_or_more_gets_no_call() {
    for bpm in [50.0, 58.0, 75.0, 120.0, 240.0] {
        let mut gallery = Gallery::new("finale.enabled = false");
        let stroke =
            |count: u32| (f64::from(count) + 0.07 * f64::from(count * count).sin()) * 60.0 / bpm;
        gallery.play(2, (0..60).map(stroke));
        gallery.ratings.stations[2].merit = 0.35;
        gallery.run(90.0);
        assert!(gallery.calls().is_empty(), "{bpm}");
    }
}

#[test]
fn her_own_stroke_ends_a_call_and_a_neighbour_s_does_not() {
    for (station, heard) in [(1, 2), (3, 5)] {
        let mut gallery = after_a_phrase("");
        gallery.run_until(|it| !it.calls().is_empty());
        let third_tap_s = gallery.calls()[0].times_s[2];
        gallery.play(station, [third_tap_s - 0.06 - since_start(gallery.now())]);
        gallery.run(2.2);
        assert_eq!(gallery.heard_s(TapKind::Call).len(), heard);
    }
}

#[test]
fn a_slow_player_is_answered_twice_and_then_left_to_her_beat() {
    let mut gallery = Gallery::new("roost.enabled = false");
    gallery.play(
        0,
        (0..20).map(|it| 3.0 * f64::from(it) + 0.2 * f64::from(it * it).sin()),
    );
    gallery.run(57.0);
    assert!(gallery.calls().len() == 2 && gallery.calls()[1].at_s < 6.0);
}

#[test]
fn her_turn_success_and_a_miss_each_have_a_sound_and_a_miss_leaves_a_light_hollow() {
    type Answer = fn(Vec<f64>) -> Vec<f64>;
    let answers: [(Answer, bool); 3] = [
        (|times| times, true),
        (|_| vec![0.0, 0.15, 1.4, 1.55], false),
        (|_| (0..8).map(|it| 0.14 * f64::from(it)).collect(), false),
    ];
    for (answer, is_good) in answers {
        let mut gallery = after_a_phrase("");
        assert_eq!(gallery.answer(answer), (4, is_good));
        gallery.run(0.5);
        let sounds = [TapKind::YourTurn, TapKind::Chirp, TapKind::Miss];
        let heard = sounds.map(|kind| !gallery.heard_s(kind).is_empty());
        assert_eq!(heard, [true, is_good, !is_good]);
        let guide = gallery.guide(1);
        assert_eq!(guide.beads[..4].iter().all(|it| it.filled > 0.5), is_good);
        assert_eq!((guide.joy > 0.0, guide.shrug > 0.0), (is_good, !is_good));
    }
}

#[test]
fn idle_guides_peck_one_at_a_time_and_are_seldom_heard() {
    let mut gallery = Gallery::new("");
    let mut seen = [0; 4];
    for _ in 0..600 * 60 {
        gallery.step();
        let pecking: Vec<_> = (0..4).filter(|it| gallery.guide(*it).peck > 0.9).collect();
        assert!(pecking.len() <= 1);
        pecking.into_iter().for_each(|it| seen[it] += 1);
    }
    let heard_s = gallery.heard_s(TapKind::Peck);
    assert!(seen.iter().all(|pecks| *pecks > 100), "{seen:?}");
    assert!(
        (30..60).contains(&heard_s.len()) && heard_s[0] > 45.0,
        "{heard_s:?}"
    );
    assert!(gallery.news.is_empty());

    let mut unheard = Gallery::new("attract.after_seconds = 0");
    unheard.run(200.0);
    assert!(unheard.taps.is_empty());
}

#[test]
fn a_guide_makes_way_for_a_stroke_and_for_the_crowd_and_comes_back() {
    let mut gallery = Gallery::new("attract.after_seconds = 1");
    gallery.play(0, [0.1]);
    gallery.surroundings.is_manned[2] = true;
    gallery.run(0.4);
    assert_eq!([0, 1, 2].map(|it| gallery.guide(it).aside), [1.0, 0.0, 1.0]);
    gallery.run(60.0);
    assert_eq!([0, 1, 2].map(|it| gallery.guide(it).aside), [0.0, 0.0, 1.0]);
    assert!(gallery.heard_s(TapKind::Peck).is_empty());
}

#[test]
fn there_is_no_call_without_guides_or_after_hours() {
    let mut plain = after_a_phrase("guide.enabled = false");
    plain.run(100.0);
    assert!(plain.news.is_empty() && plain.taps.is_empty() && plain.visit.guides().count() == 0);

    let mut closing = after_a_phrase("");
    closing.run(5.0);
    closing.surroundings.is_open = false;
    closing.run(30.0);
    assert_eq!(closing.calls().len(), 1);
}

#[test]
fn a_pad_that_has_been_stuck_for_two_minutes_keeps_no_guide_quiet() {
    let mut gallery = Gallery::new("");
    gallery.play(3, (0..100).map(|it| 2.0 * f64::from(it)));
    gallery.play(1, PHRASE_S.map(|it| it + 140.0));
    gallery.run(190.0);
    assert_eq!(
        gallery.calls().iter().filter(|it| it.station == 1).count(),
        4
    );
}

#[test]
fn call_and_echo_ends_when_an_answer_turns_into_a_beat() {
    let mut gallery = after_a_phrase("");
    gallery.run_until(|it| it.guide(1).beckon > 0.0);
    gallery.play(1, (0..40).map(|it| 0.1 + 0.9 * f64::from(it)));
    assert!(gallery.run_until(|it| !it.is_listening(1)) < 7.0);
    assert!(gallery.heard_s(TapKind::Miss).is_empty());
}
