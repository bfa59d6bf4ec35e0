//! `devices`: what is plugged in, and what the show would do with it.

use crate::config::{Config, MidiRule, middle_outwards};
use crate::devices::midi::Scanner;
use crate::devices::ports::{Ignored, Port};
use crate::devices::{gamepads, microphones, speakers};
use crate::patchbay::{has_rules, is_for_instrument};
use crate::show::{Failure, Output};

pub fn list(config: &Config, output: &mut Output) -> Result<(), Failure> {
    let midi = Scanner::open().map(|scanner| scanner.ports());
    let describe = |port: &Port| format!("{}: {}", identity(port), destination(config, port));
    let lines = midi.map_or_else(
        |fault| vec![fault.to_string()],
        |ports| ports.iter().map(describe).collect(),
    );
    section(output, "MIDI ports", lines)?;

    let (ports, faults) = gamepads::survey(&Ignored::by(config));
    let lines = ports
        .iter()
        .map(describe)
        .chain(faults.iter().map(|(fault, _)| fault.to_string()));
    section(output, "Gamepads", lines.collect())?;

    let mut lines: Vec<_> = speakers::list()
        .iter()
        .map(|name| format!("{name:?}"))
        .collect();
    lines.push(match speakers::probe(config) {
        Ok(device) => format!("all stations sound on {device}"),
        Err(fault) => fault.to_string(),
    });
    section(output, "Audio outputs", lines)?;

    let mut lines: Vec<_> = microphones::list()
        .iter()
        .map(|name| format!("{name:?}"))
        .collect();
    let listed = lines.len();
    for (index, station) in config.stations.iter().enumerate() {
        let named = station.in_words(index);
        lines.extend(
            station
                .mic
                .as_ref()
                .map(|mic| match microphones::probe(mic) {
                    Ok(device) => format!("{named} listens on {device}"),
                    Err(fault) => format!("{named}: {fault}"),
                }),
        );
    }
    if lines.len() == listed {
        lines.push(
            "no station has a microphone; give one `mic` in the config, or use --mic".to_owned(),
        );
    }
    section(output, "Audio inputs", lines)
}

fn section(output: &mut Output, title: &str, lines: Vec<String>) -> Result<(), Failure> {
    output.line(title)?;
    if lines.is_empty() {
        output.line("  none")?;
    }
    lines
        .iter()
        .try_for_each(|line| output.line(format_args!("  {line}")))
}

fn identity(port: &Port) -> String {
    let labelled = [
        ("socket", &port.socket.as_ref().map(ToString::to_string)),
        ("serial", &port.serial),
    ];
    let known = labelled
        .into_iter()
        .filter_map(|(label, text)| Some(format!(", {label} {:?}", text.as_ref()?)));
    format!("{:?}{}", port.name, known.collect::<String>())
}

fn destination(config: &Config, port: &Port) -> String {
    if Ignored::by(config).covers(&port.name) {
        return "ignored (midi.ignore)".to_owned();
    }
    if !has_rules(&config.stations) {
        let mut order = middle_outwards(&config.stations);
        order.sort_by_key(|&index| config.stations[index].mic.is_some());
        let numbers: Vec<_> = order.iter().map(|index| (index + 1).to_string()).collect();
        return format!(
            "one player, at the first free of station {}",
            numbers.join(", ")
        );
    }
    let instrument = port.as_instrument(0);
    let mut parts = Vec::new();
    for (index, station) in config.stations.iter().enumerate() {
        let rules = station
            .midi
            .iter()
            .filter(|rule| is_for_instrument(rule, &instrument));
        parts.extend(rules.map(|rule| format!("{}{}", station.in_words(index), pads(rule))));
    }
    if parts.is_empty() {
        return "no station, as no midi rule matches it".to_owned();
    }
    parts.join(", ")
}

fn pads(rule: &MidiRule) -> String {
    let channel = rule
        .channel
        .map(|channel| format!(" from channel {channel}"));
    let notes = rule
        .notes
        .as_ref()
        .map(|notes| format!(" for notes {notes:?}"));
    channel.into_iter().chain(notes).collect()
}
