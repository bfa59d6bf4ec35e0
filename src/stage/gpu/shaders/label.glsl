// Lettering, or a logo. u[0]: its middle. u[1]: half its two sides. u[2]: its ink.
passed vec2 place;

#ifdef VERTEX
in vec4 corner;
void main() {
    place = corner.xy;
    vec2 side = place * 2.0 - 1.0;
    gl_Position = clip_pixel(u[0].xy + u[1].xy * side.x + u[1].zw * side.y);
}
#else
uniform sampler2D label;
void main() { colour = u[2] * texture(label, place, -0.5); }
#endif
