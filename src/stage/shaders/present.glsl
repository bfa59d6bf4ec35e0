// The finished picture, between its four keystone corners.
// u[0..4]: the corners, in clip space. u[4]: brightness, and the strength of the bloom.
passed vec2 place;

#ifdef VERTEX
in vec4 corner;
void main() {
    place = corner.xy;
    gl_Position = mix(mix(u[0], u[1], place.x), mix(u[3], u[2], place.x), place.y);
}
#else
uniform sampler2D image, bloom;
void main() {
    vec3 tone = texture(image, place).rgb;
#ifdef BLOOM
    tone += (1.0 - tone) * texture(bloom, place).rgb * u[4].y;
    tone += dither() * min(tone.b * 64.0, 1.0);
#endif
    colour = vec4(tone * u[4].x, 1.0);
}
#endif
