// The volume slider. A browser's own jumps to a finger as it lands, also when that is about to
// scroll, so the box round it takes the pointer, and a finger must slide sideways.

const SLIDE_FROM_PX = 10;

/** @type {?{x: number, y: number, percent: number, isSliding: boolean}} */
let grip = null;
let volumesOnTheirWay = 0;

/** @param {number} percent */
function placeSlider(percent) {
  byId("volume").valueAsNumber = Math.round(percent);
  say(byId("percent"), `${byId("volume").value}%`);
}

/** @param {number} volume */
function showVolume(volume) {
  if (!grip?.isSliding && !volumesOnTheirWay) placeSlider(volume * 100);
}

async function sendVolume() {
  const percent = byId("volume").valueAsNumber;
  placeSlider(percent);
  volumesOnTheirWay += 1;
  await control(`volume?to=${percent / 100}`, (it) => Math.round(it.volume * 100) === percent);
  volumesOnTheirWay -= 1;
}

byId("volume").onchange = sendVolume;
byId("fader").onpointerdown = (event) => {
  if (event.button !== 0) return;
  const [box, isMouse] = [byId("fader").getBoundingClientRect(), event.pointerType === "mouse"];
  if (isMouse) placeSlider((100 * (event.clientX - box.left)) / box.width);
  grip = { x: event.clientX, y: event.clientY, percent: byId("volume").valueAsNumber, isSliding: isMouse };
  byId("fader").setPointerCapture(event.pointerId);
};
byId("fader").onpointermove = (event) => {
  if (!grip) return;
  const [across, along] = [event.clientX - grip.x, Math.abs(event.clientY - grip.y)];
  grip.isSliding ||= Math.abs(across) > Math.max(SLIDE_FROM_PX, 2 * along);
  if (grip.isSliding) placeSlider(grip.percent + (100 * across) / byId("fader").clientWidth);
};
byId("fader").onpointerup = () => {
  if (grip?.isSliding) sendVolume();
  grip = null;
};
for (const end of ["pointercancel", "lostpointercapture"]) byId("fader").addEventListener(end, () => (grip = null));
