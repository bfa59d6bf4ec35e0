// The worker that holds the show, so that no frame keeps a stroke from the speakers.

import { Clock } from "./clock.js";
import { miniquad } from "./gl.js";
import { Instance } from "./instance.js";

/** @typedef {import("./types").ToShow} ToShow */

/** The band needs its cues between slow frames too. */
const STEP_MS = 16;

const clock = new Clock();
let latest = 0;
let size = { width: 1, height: 1 };
/** @type {Instance} */
let show;
/** @type {(message: import("./types").FromShow) => void} */
const tell = (message) => postMessage(message);

/** @param {Extract<ToShow, { kind: "start" }>} start */
async function begin({ module, canvas, setup, ...start }) {
  clock.state = start.clock;
  clock.agreeWith(start.sleptMs);
  const context = canvas?.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const gl = canvas && context ? openGl(canvas, context) : undefined;
  /** @type {import("./types").Outlet} */
  const outlet = {
    // Word of a stop comes a moment late, and time must not go back.
    now: () => (latest = Math.max(latest, clock.at())),
    send: (mail) => tell({ kind: "mail", mail }),
    attach: (name, bytes) => tell({ kind: "attachment", name, bytes }),
    tell: (notice) => {
      // Reading a pixel waits until the frame is really drawn, which may be seconds after its calls.
      if (notice.kind === "shown") context?.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
      tell(notice);
    },
  };
  show = await Instance.of(module, outlet, gl?.env);
  if (context) gl?.connect(context, show.exports);
  show.call("start_show", { ...setup, has_picture: Boolean(gl) });
  setInterval(() => clock.isRunning && show.exports.advance(), STEP_MS);
  if (canvas && gl) requestAnimationFrame(() => draw(canvas));
  else tell({ kind: "no_picture", cause: "" });
}

/**
 * @param {import("./types").Canvas} canvas
 * @param {WebGL2RenderingContext} context
 */
function openGl(canvas, context) {
  canvas.addEventListener("webglcontextlost", () => tell({ kind: "picture_lost" }));
  // Chromium and Safari tell the true name only through an extension.
  const getParameter = context.getParameter.bind(context);
  const isMasked = getParameter(context.RENDERER) === "WebKit WebGL";
  const unmasked = isMasked && context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  context.getParameter = (name) => getParameter((name === context.RENDERER && unmasked) || name);
  const gl = miniquad({ querySelector: () => Object.assign(canvas, { focus() {} }) });
  // These would reach for the page, which sizes the canvas and takes the events itself.
  for (const name of ["init_webgl", "setup_canvas_size", "run_animation_loop"]) delete gl.env[name];
  gl.env.glGetError = () => context.getError();
  return gl;
}

/** @param {import("./types").Canvas} canvas */
function draw(canvas) {
  if (canvas.width !== size.width || canvas.height !== size.height) {
    Object.assign(canvas, size);
    show.exports.resize(size.width, size.height);
  }
  show.exports.advance();
  show.exports.frame();
  requestAnimationFrame(() => draw(canvas));
}

/** @param {ToShow} message */
async function take(message) {
  if (message.kind === "start") await begin(message);
  else if (message.kind === "clock") clock.state = message.state;
  else if (message.kind === "size") size = { width: message.width, height: message.height };
  else if (message.kind === "mail") show.deliver(message.mail);
  else show.call("obey", message.command);
}

// Messages keep their order, and wait for the start.
let taken = Promise.resolve();
onmessage = ({ data }) => (taken = taken.then(() => take(data)).catch(reportError));
