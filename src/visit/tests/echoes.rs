use std::collections::BTreeMap;

use rand::RngExt;

use crate::model::{Micros, rng_for};
use crate::visit::Echo;

const CALL_S: [f64; 5] = [0.0, 0.8, 1.2, 1.6, 2.4];

fn echo(call_s: &[f64], answer_s: &[f64]) -> Echo {
    let times =
        |seconds: &[f64]| -> Vec<_> { seconds.iter().copied().map(Micros::from_seconds).collect() };
    Echo::of(&times(call_s), &times(answer_s))
}

#[test]
fn an_echo_may_be_late_quick_slow_bouncy_or_a_stroke_out() {
    assert_eq!(echo(&CALL_S, &CALL_S.map(|it| it + 7.0)).likeness, 1.0);
    for answer_s in [
        &CALL_S.map(|it| 0.7 * it)[..],
        &CALL_S.map(|it| 1.4 * it),
        &[0.0, 0.08, 0.8, 1.2, 1.27, 1.6, 2.4],
        &[0.0, 0.8, 1.2, 1.6, 2.4, 2.9],
        &[0.0, 0.4, 0.8, 1.2, 1.6, 2.4],
        &[0.0, 0.8, 1.2, 1.6],
    ] {
        assert!(echo(&CALL_S, answer_s).is_accepted(), "{answer_s:?}");
    }
}

#[test]
fn silence_a_stroke_or_two_a_roll_and_another_rhythm_are_no_echo() {
    let roll: Vec<_> = (0..12).map(|it| 0.2 * f64::from(it)).collect();
    for answer_s in [
        &[][..],
        &[0.0],
        &[0.0, 0.8],
        &roll,
        &[0.0, 0.2, 1.3, 2.4, 2.6],
    ] {
        assert!(!echo(&CALL_S, answer_s).is_accepted(), "{answer_s:?}");
    }
}

/// Every third echo of each age was kept out of tuning.
#[test]
#[ignore = "reads outside data"]
fn real_echoes_are_accepted_and_random_answers_are_not() {
    #[derive(serde::Deserialize)]
    struct DemoLine {
        who: String,
        call: Vec<f64>,
        echo: Vec<f64>,
    }
    let folder = std::env::var("WORLDTREE_DATA").expect("scripts/test.sh names the data");
    let text = std::fs::read_to_string(format!("{folder}/people/echoes.jsonl")).unwrap();
    let (mut seen, mut rng) = (BTreeMap::new(), rng_for("answers", 1));
    let mut verdicts: BTreeMap<&str, Vec<(bool, bool)>> = BTreeMap::new();
    for line in text
        .lines()
        .map(|it| serde_json::from_str::<DemoLine>(it).unwrap())
    {
        let group = match line.who.as_str() {
            "age 5" | "age 6" => "5 and 6",
            "age 7" | "age 8" => "7 and 8",
            _ => "adults",
        };
        let is_held_out = *seen.entry(line.who).and_modify(|it| *it += 1).or_insert(1) % 3 == 0;
        let mut judge = |group, answer_s: &[f64]| {
            let verdict = (is_held_out, echo(&line.call, answer_s).is_accepted());
            verdicts.entry(group).or_default().push(verdict);
        };
        judge(group, &line.echo);
        judge(
            "a real answer, backwards",
            &line.echo.iter().rev().map(|it| -it).collect::<Vec<_>>(),
        );
        for has_ends in [true, false].repeat(20) {
            let length_s = line.call[line.call.len() - 1] * rng.random_range(0.7..1.4);
            let count = rng.random_range(3..=9);
            let mut answer_s: Vec<_> = (0..count)
                .map(|_| rng.random_range(0.0..length_s))
                .collect();
            if has_ends {
                answer_s[..2].copy_from_slice(&[0.0, length_s]);
            }
            answer_s.sort_by(f64::total_cmp);
            judge(
                if has_ends {
                    "random, as long"
                } else {
                    "random"
                },
                &answer_s,
            );
        }
    }
    let share = |group: &str, only_held_out: bool| {
        let verdicts = verdicts[group].iter().filter(|it| it.0 || !only_held_out);
        verdicts.clone().filter(|it| it.1).count() as f64 / verdicts.count() as f64
    };
    for group in verdicts.keys() {
        println!(
            "{group}: {:.3} held out, {:.3} of all",
            share(group, true),
            share(group, false)
        );
    }
    for (group, least) in [("adults", 0.92), ("7 and 8", 0.75), ("5 and 6", 0.5)] {
        assert!(share(group, false) >= least, "{group}");
    }
    assert!(share("random", false).max(share("random, as long", false)) <= 0.12);
}
