// Mirrors the picture in the water. The corners are those of the part below the bank.
// u[4]: brightness, the bank, the line of reflection, height over width. u[5]: the ripples' phases and height.
#ifdef FRAGMENT
uniform sampler2D image;
void main() {
    float down = mix(u[4].y, 1.0, place.y), out_by = (down - u[4].y) * u[4].w, across = place.x * 9.0;
    float away = 44.0 * logarithm(out_by + 0.1);
    float wave = sin(away * 3.1 - u[5].x + 1.6 * sin(across + away * 0.37))
               + 0.6 * sin(away * 7.3 + u[5].y + 2.0 * sin(across * 2.3 - away * 0.61));
    vec2 bent = 0.7 * wave * u[5].z * vec2(0.0006 + 0.003 * out_by, (0.001 + 0.004 * out_by) / u[4].w);
    vec2 seen = vec2(place.x, 2.0 * u[4].z - down) + bent, blur = vec2(0.0, (0.0006 + 0.002 * out_by) / u[4].w);
    vec3 tone = 0.5 * (texture(image, seen + blur).rgb + texture(image, seen - blur).rgb);
    tone = tone * mix(vec3(0.62, 0.66, 0.76), vec3(1.0, 0.92, 0.8), tone.g * tone.g) * (0.25 + 0.75 * ease(0.0, 0.09, out_by)) * (1.0 + 0.04 * wave) + vec3(0.01, 0.012, 0.035);
    float water = ease(0.0, 0.004, out_by);
    colour = vec4((tone + dither()) * u[4].x, 1.0) * water;
}
#endif
