// The finished picture. u[4]: brightness, and the strength of the bloom.
#ifdef FRAGMENT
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
