// A drum at the microphone. Its sound goes to the mixer's instance, and no further than this page.

import { say } from "./elements.js";

const STILL = "Keys and touch still play.";
/** What helps a voice would swallow a drum. The show knows its own echo. */
const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const USUAL_LATENCY_S = 0.01;

/**
 * Returns a function that switches the microphone on or off.
 * @param {HTMLButtonElement} button
 * @param {import("./sound.js").Sound} sound
 * @param {(event: import("./types").PageEvent) => void} tell
 */
export function microphoneSwitch(button, sound, tell) {
  /** @type {MediaStreamAudioSourceNode | undefined} */
  let source;
  /** @type {MediaStream | undefined} */
  let stream;
  let isAsking = false;

  /** @param {string} sentence */
  const stop = (sentence) => {
    sound.setSession("playback");
    stream?.getTracks().forEach((track) => track.stop());
    source?.disconnect();
    source = undefined;
    sound.microphoneMs = null;
    button.setAttribute("aria-pressed", "false");
    say(sentence);
  };

  /** @param {AudioNode} mixer */
  const start = async (mixer) => {
    sound.setSession("play-and-record");
    stream = await navigator.mediaDevices.getUserMedia({ audio: RAW });
    const [track] = stream.getAudioTracks();
    track.onended = () => stop(`The microphone has gone. Press its button to listen again. ${STILL}`);
    source = sound.context.createMediaStreamSource(stream);
    source.connect(mixer);
    tell({ kind: "new_microphone" });
    sound.microphoneMs = 1000 * (/** @type {{ latency?: number }} */ (track.getSettings()).latency || USUAL_LATENCY_S);
    button.setAttribute("aria-pressed", "true");
    say("Listening. Clap, or play a drum. Nothing is recorded or sent.");
  };

  return async () => {
    if (isAsking) return;
    if (source) return stop("The microphone is off.");
    if (!navigator.mediaDevices?.getUserMedia || !sound.mixer) {
      return say(`This browser has no microphone here${isSecureContext ? "" : ": it needs a page that is served over HTTPS"}. ${STILL}`);
    }
    isAsking = true;
    await start(sound.mixer.node).catch((error) => {
      const isRefused = ["NotAllowedError", "SecurityError"].includes(error.name);
      const cause = isRefused ? "The microphone was not allowed. Allow it in the site’s settings" : "No microphone could be opened. Plug one in";
      stop(`${cause}, and press the button again. ${STILL}`);
    });
    isAsking = false;
  };
}
