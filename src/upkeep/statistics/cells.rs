//! Our dates and numbers, as a spreadsheet writes them back.

use jiff::civil::{Date, date};

const DATE_FORMATS: [&str; 8] = [
    "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%d %b %Y", "%d %b %y", "%b %d %Y",
];
/// The day from which spreadsheets count.
const DAY_ZERO: Date = date(1899, 12, 30);
/// More than any day holds.
const LARGEST: f64 = 1e9;

/// What a row's date says, from the surest sign that the row is the file's own to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DateCell {
    TheDay,
    /// The cell has the day's number, and a month in a language that is not read.
    Unread,
    /// The cell is empty, or holds a spreadsheet's `###` or `#VALUE!`.
    Blank,
    /// Another day, or a word such as "Total".
    Foreign,
}

/// The file's name gives its `day`, so a cell need only not contradict it.
pub fn date_cell(cell: &str, day: Date) -> DateCell {
    let (dates, year) = (readings_of(cell, day), day.year().unsigned_abs());
    let numbers = cell.split(|it: char| !it.is_ascii_digit());
    let numbers: Vec<_> = numbers.filter_map(|it| it.parse::<u16>().ok()).collect();
    let ours = [day.day() as u16, day.month() as u16, year, year % 100, 0];
    if dates.contains(&day) {
        DateCell::TheDay
    } else if cell.is_empty() || cell.starts_with('#') {
        DateCell::Blank
    } else if dates.is_empty()
        && numbers.contains(&ours[0])
        && numbers.iter().all(|it| ours.contains(it))
    {
        DateCell::Unread
    } else {
        DateCell::Foreign
    }
}

/// The dates that the cell can be a way of writing. With no year, it has that of `day`.
fn readings_of(cell: &str, day: Date) -> Vec<Date> {
    let cell = cell.replace("T00:", " 00:");
    let cell = cell.replace(
        &day.strftime("%B").to_string(),
        &day.strftime("%b").to_string(),
    );
    let words = cell.split(|letter: char| !letter.is_alphanumeric());
    let is_weekday =
        |word: &&str| word.len() >= 3 && day.strftime("%A").to_string().starts_with(word);
    let words = words.filter(|word| !word.is_empty()).skip_while(is_weekday);
    let year = day.year().to_string();
    let words = words
        .chain([year.as_str()])
        .take(3)
        .collect::<Vec<_>>()
        .join(" ");
    let written = DATE_FORMATS.map(|format| Date::strptime(format, &words).ok());
    let is_serial = cell.parse() == Ok((day - DAY_ZERO).get_days());
    (written
        .into_iter()
        .flatten()
        .chain(is_serial.then_some(day)))
    .collect()
}

/// `1.000` is one or a thousand, so it is read only where the file's `separator` tells which.
pub fn number(cell: &str, is_whole: bool, separator: u8) -> Option<f64> {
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
        let is_ours = !is_whole || value.fract() == 0.0;
        (is_ours && !cell.is_empty() && (0.0..LARGEST).contains(&value)).then_some(value)
    };
    match (reading('.', ','), reading(',', '.')) {
        (Some(one), Some(other)) if one != other => match separator {
            b',' => Some(one),
            b';' => Some(other),
            _ => None,
        },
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
            "1-Mar",
            "Monday, March 1, 2027",
            "46447",
            "2027-03-01 00:00:00",
            "2027-03-01T00:00:00Z",
        ] {
            assert_eq!(
                date_cell(cell, date(2027, 3, 1)),
                DateCell::TheDay,
                "{cell}"
            );
            assert_eq!(
                date_cell(cell, date(2027, 3, 2)),
                DateCell::Foreign,
                "{cell}"
            );
        }
        for cell in [
            "01. Mrz 27",
            "1 mars 2027",
            "2027年3月1日",
            "1 de marzo de 2027",
        ] {
            assert_eq!(
                date_cell(cell, date(2027, 3, 1)),
                DateCell::Unread,
                "{cell}"
            );
            assert_eq!(
                date_cell(cell, date(2027, 3, 2)),
                DateCell::Foreign,
                "{cell}"
            );
        }
        for cell in ["Total", "1 Feb 2027", "01. Mrz 26"] {
            assert_eq!(
                date_cell(cell, date(2027, 3, 1)),
                DateCell::Foreign,
                "{cell}"
            );
        }
    }

    #[test]
    fn a_number_is_read_in_any_spelling_but_never_guessed() {
        for cell in [
            "1234", "1234.0", "1234,00", "1,234", "1.234", "1 234", "1.234,0",
        ] {
            assert_eq!(number(cell, true, b'\t'), Some(1234.0), "{cell}");
        }
        for (cell, separator, value) in [
            ("1,234.5", b';', 1234.5),
            ("10.25", b';', 10.25),
            ("2,000", b',', 2000.0),
            ("2,000", b';', 2.0),
        ] {
            assert_eq!(number(cell, false, separator), Some(value), "{cell}");
        }
        for cell in ["", "NaN", "inf", "-3", "2.5", "1.000", "1e30", "12,34,5"] {
            assert_eq!(number(cell, true, b'\t'), None, "{cell}");
        }
    }
}
