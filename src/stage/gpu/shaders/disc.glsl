// The table's floor. The evening's colours run from the tree out to the rim, so no side is favoured.
#ifdef FRAGMENT
void main() {
    vec2 ground = (place * SIZE - ORIGIN) / FOCAL * vec2(1.0, -1.0);
    float out_by = length(ground) / EDGE, angle = bearing(ground);
    vec3 stone = paving(ground * 1.7);
    float mottle = billow(ground * 0.4 / SCALE + vec2(DRIFT * 3.0, 20.0));

    vec3 tone = mix(mix(HORIZON, SUN, 0.35), LOW, 1.0 - exp(-power(out_by / 0.33, 2.4)));
    tone = mix(tone, HIGH, 1.0 - exp(-power(out_by / 0.66, 3.0)));
    tone = mix(tone, mix(ZENITH, HIGH, 0.55), ease(0.6, 1.05, out_by));
    // Light falls between the boughs in spokes.
    float spokes = noise(unit(ground) * 5.0 + vec2(DRIFT * 2.0, 9.0));
    tone *= 0.86 + 0.14 * spokes + 0.09 * stone.x + 0.14 * mottle - 0.09 * stone.y;

    // The season's cover thins towards the rim, where the birds need the dark.
    float cover = covered(ground, stone, 0.3), inner = ease(1.1, 0.25, out_by);
    tone = mix(tone, mix(COVER.rgb * (0.36 + 0.2 * mottle + 0.4 * inner), tone, 0.25), 0.9 * cover);
    vec2 leaf = littered(ground);
    tone = mix(tone, LITTER.rgb * vec3(1.0, leaf.y, 1.0) * (0.4 + 0.25 * leaf.y + 0.3 * inner), 0.7 * leaf.x);
    float curtain = out_by - 0.62 - 0.3 * (noise(unit(ground) * 1.6 + vec2(DRIFT, 4.0)) - 0.5);
    tone = lit(tone, AURORA * 0.3 * exp(-curtain * curtain * 90.0) * noise(unit(ground) * 14.0 + 20.0));

    // Two families of spirals cross in a sunflower, inlaid in brass.
    float wound = logarithm(out_by + 0.02) * 3.4, turned = angle / TAU * 24.0, spiral_px = 5.5 / (FOCAL * length(ground) + 1.0);
    float lattice = max(line(fract(turned + wound) - 0.5, 0.007, spiral_px), line(fract(turned - wound) - 0.5, 0.007, spiral_px));
    tone = lit(tone, HORIZON * 0.22 * lattice * ease(0.95, 0.8, out_by));

    // A chain of arcs is inlaid just inside the rim.
    float pixel = 1.2 / (FOCAL * EDGE), wave = 0.011 * sin(angle * 60.0);
    float chain = max(line(out_by - 0.966 - wave, 0.0011, pixel), line(out_by - 0.966 + wave, 0.0011, pixel));
    tone = mix(tone, mix(LOW, HORIZON, 0.5), 0.4 * max(chain, line(abs(out_by - 0.966) - 0.019, 0.0011, pixel)));

    tone = lit(tone, LAMPLIGHT * LAMPLIGHT * lamp_pools(ground) * (0.55 + 0.2 * stone.x - 0.2 * stone.y));
    colour = vec4(tone + dither() * 1.5, 1.0);
}
#endif
