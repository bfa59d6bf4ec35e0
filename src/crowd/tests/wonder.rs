use super::*;
use crate::model::{Act, Finale};

#[test]
fn at_the_finale_people_stop_look_up_point_and_applaud_and_then_go_on() {
    let mut watch = Watch::new("", 1);
    watch.run(20.0);
    let mut shares_in = |act: Option<Act>, seconds: f64| {
        let since = Micros::ZERO;
        let finale = act.map(|act| Finale {
            act,
            since,
            number: 0,
        });
        watch.crowd.set_finale(finale, Micros::from_seconds(5.0));
        watch.run(seconds);
        let of = |person: PersonView| {
            [
                person.velocity.length(),
                person.gazing,
                person.pointing,
                person.applauding,
            ]
        };
        let share = |part: usize| {
            let people = watch.crowd.people().filter(|it| of(*it)[part] > 0.5);
            people.count() as f32 / watch.crowd.len() as f32
        };
        [0, 1, 2, 3].map(share)
    };
    let [walked_before, gazing, ..] = shares_in(None, 1.0);
    assert!(walked_before > 0.2 && gazing == 0.0);
    let [_, gazing, pointing, _] = shares_in(Some(Act::Gathering), 8.0);
    assert!(gazing > 0.9 && pointing == 0.0);
    let [walking, _, pointing, applauding] = shares_in(Some(Act::Flight), 14.0);
    assert!(
        walking < 0.12 && pointing > 0.25 && applauding == 0.0,
        "{walking} {pointing}"
    );
    assert!(shares_in(Some(Act::Settling), 5.0)[3] > 0.9);
    let [walking, gazing, ..] = shares_in(None, 12.0);
    assert!(walking > 0.2 && gazing == 0.0);
}
