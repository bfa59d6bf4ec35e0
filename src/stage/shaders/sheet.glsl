// Colours a sheet of the tree. u[0]: the size of a pixel, and the opacity.
// u[1..4]: shade, skylight, warm light. u[4], u[5]: blossom in shade and in light.
passed vec2 place;
passed vec4 lit_by; // the players' light, and how far the blossom has come

#ifdef VERTEX
in vec4 corner, glow;
void main() {
    place = corner.zw;
    lit_by = glow;
    gl_Position = clip(corner.xy * u[0].xy);
}
#else
uniform sampler2D sheet;
void main() {
    vec4 seen = texture(sheet, place);
    vec3 tone = u[1].rgb * seen.a + u[2].rgb * seen.r + u[3].rgb * seen.g + lit_by.rgb * (3.5 * seen.g + 0.25 * (seen.a - seen.r));
    float open = clamp((seen.b / max(seen.a, 0.004) - 1.0 + lit_by.a) * 6.0, 0.0, 1.0);
    tone = mix(tone, u[4].rgb * seen.a + u[5].rgb * (seen.r + 0.6 * seen.g), open);
    colour = vec4(tone, seen.a) * u[0].z;
}
#endif
