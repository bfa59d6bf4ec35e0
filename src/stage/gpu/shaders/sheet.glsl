// Colours a sheet of the tree. u[0]: its shade, and its opacity.
// u[1], u[2]: skylight and warm light. u[3], u[4]: blossom in shade and in light.
// u[5].x: how many of its leaves have flown, the readiest first. y: 1 if it has none but in blossom. z: how fully they turn.
passed vec2 place;
passed vec4 lit_by; // the players' light, and how far the blossom has come

#ifdef VERTEX
in vec4 corner, glow;
void main() {
    place = corner.zw;
    lit_by = glow;
    gl_Position = clip_pixel(corner.xy);
}
#else
uniform sampler2D sheet;
void main() {
    vec4 seen = texture(sheet, place);
    vec3 tone = u[0].rgb * seen.a + u[1].rgb * seen.r + u[2].rgb * seen.g + lit_by.rgb * (3.5 * seen.g + 0.25 * (seen.a - seen.r));
    float readiness = seen.b / max(seen.a, 0.004);
    float open = clamp((readiness - 1.0 + lit_by.a) * 6.0, 0.0, 1.0);
    float flown = readiness < 0.1 ? 0.0 : clamp((readiness - 1.0 + 1.1 * u[5].x) * 8.0, 0.0, 1.0);
    flown = max(flown, readiness < 0.1 ? 0.0 : u[5].y * (1.0 - open));
    tone = mix(tone, u[3].rgb * seen.a + u[4].rgb * (seen.r + 0.6 * seen.g), open * u[5].z);
    colour = vec4(tone, seen.a) * u[0].w * (1.0 - flown);
}
#endif
