// MIDI kits, through Web MIDI.

import { say } from "./elements.js";

const STILL = "Keys and touch still play.";

/**
 * A second one would bring every stroke twice.
 * @type {import("./types").MidiAccess}
 */
let access;

/**
 * Asks for leave, and then listens to every kit that is or gets plugged in.
 * @param {import("./clock.js").Clock} clock
 * @param {(event: import("./types").PageEvent) => void} play
 */
export async function listenToMidi(clock, play) {
  if (!("requestMIDIAccess" in navigator)) {
    const remedy = isSecureContext ? "Chrome, Edge and Firefox on a computer have it" : "it needs a page that is served over HTTPS";
    return say(`This browser has no MIDI here: ${remedy}. ${STILL}`);
  }
  try {
    access ??= await /** @type {any} */ (navigator).requestMIDIAccess({ sysex: false });
  } catch (error) {
    const isRefused = error instanceof Error && ["NotAllowedError", "SecurityError"].includes(error.name);
    const cause = isRefused ? "MIDI was not allowed. Plug the kit in, allow MIDI in the site’s settings" : "MIDI did not start. Plug the kit in";
    return say(`${cause}, and press the button again. ${STILL}`);
  }
  const follow = () => {
    const inputs = [...access.inputs.values()].filter((input) => input.state !== "disconnected");
    for (const input of inputs) {
      input.onmidimessage = ({ data, timeStamp }) =>
        play({ kind: "midi", port: input.id, bytes: [...data.slice(0, 3)], ms: clock.at(timeStamp || undefined) });
    }
    const names = inputs.map((input) => input.name ?? "a MIDI kit").filter((name) => !name.includes("Midi Through"));
    say(names.length ? `Listening to ${names.join(" and ")}.` : "Plug in a MIDI kit, and it plays at once.");
  };
  access.onstatechange = follow;
  follow();
}
