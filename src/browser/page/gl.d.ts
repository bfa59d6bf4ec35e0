// `scripts/browser.sh` makes gl.js from miniquad's own script, which answers OpenGL's calls with WebGL's.

import type { Exports } from "./types";

export function miniquad(document: { querySelector(): unknown }): {
  env: Record<string, Function>;
  connect(context: WebGL2RenderingContext, exports: Exports): void;
};
