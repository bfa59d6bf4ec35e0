// The finished picture. u[4]: brightness, and the strength of the bloom.
// With IN_PLACE, each pixel of the picture is one of the target.
#ifdef FRAGMENT
uniform sampler2D image, bloom;
void main() {
#ifdef IN_PLACE
    vec3 tone = texelFetch(image, ivec2(this_pixel()), 0).rgb;
#else
    vec3 tone = texture(image, place).rgb;
#endif
#ifdef BLOOM
    tone += (1.0 - tone) * texture(bloom, place).rgb * u[4].y;
    tone += dither() * min(tone.b * 64.0, 1.0);
#endif
    colour = vec4(tone * u[4].x, 1.0);
}
#endif
