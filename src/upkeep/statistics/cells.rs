//! Our dates and numbers, as a spreadsheet writes them back.

use jiff::civil::{Date, date};

const DATE_FORMATS: [&str; 9] = [
    "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%d %b %Y", "%d %b %y", "%b %d %Y",
    "%Y%m%d",
];
/// The day from which spreadsheets count.
const DAY_ZERO: Date = date(1899, 12, 30);
/// More than any day holds.
const LARGEST: f64 = 1e9;

/// Whether the cell is a way of writing this day.
pub fn is_date(cell: &str, day: Date) -> bool {
    let cell = cell.replace("T00:", " 00:");
    let cell = cell.replace(
        &day.strftime("%B").to_string(),
        &day.strftime("%b").to_string(),
    );
    let words = cell.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(3).collect();
    let words = words.join(" ");
    let is_written_as = |format: &&str| Date::strptime(format, &words).is_ok_and(|it| it == day);
    DATE_FORMATS.iter().any(is_written_as) || words.parse() == Ok((day - DAY_ZERO).get_days())
}

/// A number that we wrote in steps of `step`. `None` if it is none, or may be either of two:
/// `1.000` is one or a thousand.
pub fn number(cell: &str, step: f64) -> Option<f64> {
    let cell = cell.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
    let reading = |point: char, thousands: char| {
        let (whole, fraction) = cell.split_once(point).unwrap_or((&cell, "0"));
        let mut groups = whole.split(thousands);
        let is_grouped =
            groups.next()?.len() <= 3 && !whole.starts_with('0') && groups.all(|it| it.len() == 3);
        let whole = if is_grouped {
            &whole.replace(thousands, "")
        } else {
            whole
        };
        let value: f64 = format!("{whole}.{fraction}").parse().ok()?;
        let is_ours = (value / step - (value / step).round()).abs() < 1e-4;
        (is_ours && !cell.is_empty() && (0.0..LARGEST).contains(&value)).then_some(value)
    };
    match (reading('.', ','), reading(',', '.')) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => one.or(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_known_in_any_spelling_and_no_other_day_is() {
        for cell in [
            "2027-03-01",
            "01.03.2027",
            "3/1/27",
            "1-Mar-27",
            "March 1, 2027",
            "1 March 2027",
            "46447",
            "2027-03-01 00:00:00",
            "2027-03-01T00:00:00Z",
        ] {
            assert!(is_date(cell, date(2027, 3, 1)), "{cell}");
            assert!(!is_date(cell, date(2027, 3, 2)), "{cell}");
        }
        assert!(!is_date("Total", date(2027, 3, 1)));
    }

    #[test]
    fn a_number_is_read_in_any_spelling_but_never_guessed() {
        for cell in [
            "1234", "1234.0", "1234,00", "1,234", "1.234", "1 234", "1.234,0",
        ] {
            assert_eq!(number(cell, 1.0), Some(1234.0), "{cell}");
        }
        assert_eq!(number("1,234.5", 0.1), Some(1234.5));
        for cell in ["", "NaN", "inf", "-3", "2.5", "1.000", "1e30", "12,34,5"] {
            assert_eq!(number(cell, 1.0), None, "{cell}");
        }
    }
}
