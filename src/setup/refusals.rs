//! Why a value was refused, in words about the screen and not about the file.

use crate::config::Mistake;

pub fn in_words(Mistake { key, cause, remedy }: &Mistake) -> String {
    let parts: Vec<_> = key
        .split('.')
        .map(|part| part.split('[').next().unwrap_or(part))
        .collect();
    let (cause, remedy) = match parts[..] {
        ["stations", "at"] => (
            "two drums would stand on each other",
            "leave more room between them",
        ),
        ["plaza", ..] => (
            "a drum would be in the way of a gate, a bench or the kiosk",
            "put it a little to one side",
        ),
        ["stations", "keys"] if cause.contains("unknown") => (
            &**cause,
            "type letters or digits with spaces between, or a name such as Space or Left",
        ),
        ["crowd", "people"] => (&**cause, "choose fewer"),
        ["music", "source"] | ["presets", "music", "source"] => {
            ("there is no track yet", "choose its file first")
        }
        ["hours" | "presets", .., "from" | "to"] => {
            (&**cause, "type a time like 9:30, 18:00 or 6pm")
        }
        ["hours", .., "last_date"] if cause.contains("before") => (
            "the last date would be before the first",
            "change or empty the last date",
        ),
        ["hours", "time_zone"] => (
            &**cause,
            "type a name like Europe/Oslo, or leave it empty for the computer's own",
        ),
        ["web", "listen"] => (&**cause, "keep a password, or first untick the phones"),
        _ => (&**cause, &**remedy),
    };
    format!("{}. {}.", capitalised(cause), capitalised(remedy))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn no_refusal_that_the_screen_can_meet_speaks_of_the_file() {
        for text in [
            "stations = [{ at = [0, -6] }, { at = [1, -6] }]",
            "stations = [{ at = [0, -6] }]\nplaza.gates = [0, 0]",
            "stations = [{ at = [0, -6], keys = ['AS'] }]",
            "stations = [{ at = [0, -6], keys = ['A'] }, { at = [5, -6], keys = ['A'] }]",
            "stations = [{ at = [0, -6], mic = {} }, { at = [5, -6], mic = {} }]",
            "crowd.people = 9000",
            "music.source = 'track'",
            "hours.open = [{ from = '9', to = '18:00' }]",
            "hours.exceptions = [{ date = '1/2' }]",
            "hours.exceptions = [{ date = 'Christmas' }]",
            "kiosk.pin = '12'",
            "hours.exceptions = [{ date = '2027-12-24', last_date = '2027-12-01' }]",
            "hours.time_zone = 'Oslo'",
            "web = { enabled = true, listen = '0.0.0.0:9080' }",
            "web.password = ' a'",
            "alerts.url = 'ntfy'",
            "presets = [{ name = 'A' }, { name = 'a' }]",
            "presets = [{ name = 'A', music.source = 'track' }]",
            "osc = { enabled = true, listen = 'desk' }",
        ] {
            let config = Config::with(text);
            let words = in_words(
                &config
                    .check()
                    .and_then(|()| crate::crowd::check(&config))
                    .expect_err(text),
            );
            let names_a_key = words.split(' ').any(|word| {
                word.split_once('.')
                    .is_some_and(|(_, rest)| rest.starts_with(char::is_alphabetic))
            });
            assert!(
                !names_a_key && !words.contains(['`', '[', '=', '_']),
                "{words}"
            );
        }
    }
}
