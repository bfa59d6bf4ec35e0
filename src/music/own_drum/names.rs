//! What the name of a sound file says of it, in the words of sample libraries and of scores.

/// From soft to hard.
const DYNAMICS: [&[&str]; 7] = [
    &["ppp", "pp", "softest", "ghost"],
    &["p", "soft", "quiet", "light"],
    &["mp"],
    &["med", "medium", "mid", "middle"],
    &["mf"],
    &["f", "hard", "loud"],
    &["ff", "fff", "hardest", "loudest"],
];
/// The words before the number of a layer, and before that of a take which comes in turn.
const LAYER: [&str; 6] = ["vl", "v", "vel", "velocity", "layer", "dyn"];
const ROUND_ROBIN: [&str; 4] = ["rr", "seq", "alt", "take"];
/// The parts of a kit: the words for each, and the notes that it plays, from high to low.
const PARTS: [(&[&str], &[u8]); 8] = [
    (&["snare", "sd"], &[38, 40, 37]),
    (&["kick", "bd", "bassdrum"], &[36, 35]),
    (&["hat", "hihat", "hh", "hats"], &[42, 22, 44]),
    (&["openhat", "ohh", "oh"], &[46, 26, 23, 21]),
    (&["tom"], &[50, 48, 47, 45, 43, 58, 41]),
    (&["crash"], &[49, 55, 57, 52]),
    (&["ride"], &[51, 59, 53]),
    (&["clap"], &[39]),
];
const HAT: usize = 2;
const OPEN_HAT: usize = 3;
const TOM: usize = 4;
const TOM_HEIGHTS: [&[&str]; 4] = [
    &["hi", "high", "rack"],
    &["mid"],
    &["lo", "low"],
    &["floor"],
];

/// Its runs of letters and of digits, in lower case. A capital begins a word too.
#[derive(Clone, PartialEq)]
pub struct Name(Vec<String>);

/// One drum of a kit: its place in `PARTS`, and which of several such it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct KitPart(usize, u64);

impl Name {
    pub fn of(text: &str) -> Self {
        let letters: Vec<char> = text.chars().collect();
        let words = letters.chunk_by(|a, b| {
            (a.is_ascii_digit() && b.is_ascii_digit())
                || (a.is_alphabetic()
                    && b.is_alphabetic()
                    && !(a.is_lowercase() && b.is_uppercase()))
        });
        let words = words.filter(|word| word[0].is_alphanumeric());
        Self(
            words
                .map(|it| String::from_iter(it).to_lowercase())
                .collect(),
        )
    }

    /// For putting names in order: by their numbers, and then by their words.
    pub fn order(&self) -> (Vec<u64>, Vec<String>) {
        let numbers = self.0.iter().filter_map(|word| word.parse().ok());
        (numbers.collect(), self.0.clone())
    }

    pub fn dynamic(&self) -> Option<usize> {
        let mut words = self.0.iter().rev();
        words.find_map(|word| DYNAMICS.iter().position(|it| it.contains(&word.as_str())))
    }

    pub fn layer(&self) -> Option<u64> {
        self.number_after(&LAYER).map(|(_, number)| number)
    }

    /// The name that it shares with the takes that it takes turns with.
    pub fn without_round_robin(&self) -> Self {
        let mut words = self.0.clone();
        if let Some((at, _)) = self.number_after(&ROUND_ROBIN) {
            words.drain(at..at + 2);
        }
        Self(words)
    }

    pub fn part(&self) -> Option<KitPart> {
        let has = |words: &[&str]| self.0.iter().any(|word| words.contains(&word.as_str()));
        let mut words = self.0.iter().rev();
        let kind =
            words.find_map(|word| PARTS.iter().position(|it| it.0.contains(&word.as_str())))?;
        Some(match kind {
            HAT if has(&["open"]) => KitPart(OPEN_HAT, 0),
            TOM => {
                let height = TOM_HEIGHTS.iter().position(|words| has(words)).unwrap_or(0);
                let number = self.number_after(PARTS[TOM].0).map_or(0, |it| it.1.min(99));
                KitPart(TOM, 100 * height as u64 + number)
            }
            _ => KitPart(kind, 0),
        })
    }

    fn number_after(&self, labels: &[&str]) -> Option<(usize, u64)> {
        let mut pairs = self.0.array_windows().enumerate();
        pairs.find_map(|(at, [label, number])| {
            Some((
                at,
                number
                    .parse()
                    .ok()
                    .filter(|_| labels.contains(&label.as_str()))?,
            ))
        })
    }
}

impl KitPart {
    pub fn is_like(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// Which of the `parts`, in their order, a note plays. One that no part has plays the first.
    pub fn for_note(note: u8, parts: &[Option<Self>]) -> usize {
        let found = PARTS.iter().enumerate().find_map(|(kind, (_, notes))| {
            let place = notes.iter().position(|it| *it == note)?;
            let has = |kind| parts.iter().any(|it| it.is_some_and(|it| it.0 == kind));
            let kind = if kind == OPEN_HAT && !has(kind) {
                HAT
            } else {
                kind
            };
            let is_alike = |part: &Option<Self>| part.is_some_and(|it| it.0 == kind);
            let count = parts.iter().filter(|it| is_alike(it)).count();
            Some(parts.iter().position(is_alike)? + place * count / notes.len())
        });
        found.unwrap_or(0)
    }
}
