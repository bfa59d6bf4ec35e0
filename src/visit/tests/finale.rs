use super::*;

fn at_the_finale(config: &str) -> Gallery {
    let mut gallery = Gallery::new(config);
    gallery.keep_a_beat(2, 400.0, 0.9);
    gallery.run_until(|it| it.act().is_some());
    gallery
}

impl Gallery {
    fn until_the_lull(&mut self) -> f64 {
        self.run_until(|it| it.visit.news().contains(&News::FinaleEnds))
    }
}

#[test]
fn a_finale_lasts_15_to_40_seconds_at_any_tempo_whether_anyone_stays_or_not() {
    for bpm in [30, 58, 96, 175, 300] {
        for stays in [true, false] {
            let mut gallery = at_the_finale(&format!("music.bpm = {bpm}"));
            let station = Some(StationId::from_index(2));
            let news = [
                News::FinaleBegins {
                    station,
                    is_by_staff: false,
                },
                News::Act(Act::Gathering),
            ];
            assert_eq!(gallery.visit.news(), news);
            gallery.planned.retain(|_| stays);
            assert!((15.0..40.0).contains(&gallery.until_the_lull()), "{bpm}");
            assert_eq!(gallery.blossom(), 0.0);
        }
    }
}

#[test]
fn the_breath_is_four_beats_and_ends_at_the_next_stroke_or_a_bar_later() {
    for (stroke_s, breath_s) in [(1.0, 4.0), (2.6, 2.6)] {
        let mut gallery = at_the_finale("music.bpm = 120");
        gallery.planned.clear();
        gallery.run_until(|it| it.act() == Some(Act::Breath));
        gallery.play(0, [stroke_s]);
        let took_s = gallery.run_until(|it| it.act() == Some(Act::Flight));
        assert!((took_s - breath_s).abs() < 0.04, "{took_s}");
    }
}

#[test]
fn whoever_drums_straight_on_waits_out_the_lull_and_earns_another_finale() {
    let mut gallery = at_the_finale("");
    gallery.until_the_lull();
    assert!(gallery.run_until(|it| it.blossom() > 0.0) > 6.0);
    assert!(gallery.run_until(|it| it.act().is_some()) > 45.0);
    assert_eq!(gallery.visit.staging().finale.unwrap().number, 1);
    assert!(gallery.calls().is_empty());
}

#[test]
fn afterwards_the_guide_taps_back_the_last_strokes_and_offers_nothing() {
    let mut gallery = at_the_finale("");
    gallery.planned.clear();
    gallery.play(2, [3.0, 3.5, 3.75, 4.5].map(|it| it + 2.0));
    gallery.until_the_lull();
    gallery.run(60.0);
    let [call] = &gallery.calls()[..] else {
        panic!("{:?}", gallery.calls());
    };
    assert!(call.is_copy && call.station == 2 && call.times_s.len() == 4);
    assert!((call.times_s[3] - call.times_s[0] - 1.5).abs() < 0.001);
}

#[test]
fn a_finale_that_has_begun_outlasts_an_edit_and_closing_time() {
    let mut gallery = at_the_finale("");
    gallery.run(12.0);
    gallery.visit.reconfigure(&Config::with(
        "finale.enabled = false\n[[stations]]\nat = [0, -7]",
    ));
    gallery.surroundings.is_open = false;
    assert!((5.0..28.0).contains(&gallery.until_the_lull()));
    gallery.surroundings.is_open = true;
    gallery.run(120.0);
    assert_eq!((gallery.blossom(), gallery.act()), (1.0, None));
}

#[test]
fn whoever_arrives_during_a_finale_or_its_lull_is_answered_and_her_egg_fills() {
    for act in [Act::Gathering, Act::Flight, Act::Settling, Act::Lull] {
        let mut gallery = at_the_finale("");
        gallery.run_until(|it| it.act() == Some(act));
        gallery.play(0, [0.1, 0.4, 0.7]);
        gallery.run(5.0);
        let calls = gallery.calls();
        assert!(calls[0].is_copy && calls[0].station == 0, "{act:?}");
        assert!(gallery.visit.eggs()[0].fill > 0.2 && gallery.visit.staging().latecomers[0]);
    }
}
