// The wall's floor: flagstones that mirror the afterglow, in a lawn.
#ifdef FRAGMENT
void main() {
    vec2 lens = (place * SIZE - ORIGIN) / FOCAL;
    float away = EYE_UP / max(lens.y, 1e-3), stretch = EYE_UP / 9.5;
    vec2 ground = vec2(lens.x * away, away - EYE_BACK);
    vec3 stone = paving(ground);
    float far = ease(EDGE - 25.0 * stretch, EDGE + 2.0, ground.y);
    float aside = lens.x / 0.59 - SUN_ASIDE;
    float mottle = billow(ground * 0.45 / SCALE + 20.0);

    vec3 tone = mix(mix(HIGH, SHADE, 0.42), mix(HIGH, LOW, 0.8), far);
    float sheen = exp(-aside * aside * 3.0) * 0.3 + exp(-aside * aside * 45.0) * 0.42 * (1.0 - 0.7 * NIGHT);
    // The trunk's shadow reaches for the viewer, away from the sun.
    float behind = max(-ground.y, 0.0), blur = 0.15 * SCALE + 0.13 * behind;
    float shadow = ease(blur, -blur, abs(ground.x + behind * SUN_ASIDE * 1.6) - 1.6 * SCALE) * ease(SCALE, -SCALE, ground.y);
    tone = lit(tone, HORIZON * sheen * (0.15 + far) * (1.0 + 0.55 * stone.x) * (1.0 - 0.8 * shadow));
    tone *= 1.0 - 0.22 * shadow;
    tone *= 0.92 + 0.11 * stone.x + 0.16 * mottle - 0.2 * stone.y - 0.1 * stone.z;

    vec2 middle = (PAVED_LEAST + PAVED_MOST) / 2.0, reach = (PAVED_MOST - PAVED_LEAST) / 2.0 + 0.6;
    vec2 beyond = abs(ground - middle - vec2(0.0, 3.0)) - reach - vec2(0.0, 3.0) + 3.0;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - 3.0;
    float bed = length(ground) - (2.9 + 0.9 * mottle) * SCALE;
    float blades = noise(vec2(ground.x * 16.0, ground.y * 2.6) / stretch);
    float lawn = max(ease(-1.0, 1.0, outside / fwidth(outside)), ease(0.35, -0.35, bed / SCALE + (blades - 0.5) * 0.7));
    vec3 grass = mix(SHADE, mix(HIGH, vec3(0.1, 0.3, 0.3), 0.45), 0.2 + 0.35 * far + 0.25 * mottle + 0.1 * blades);
    tone = mix(tone, grass, lawn);
    tone = mix(tone, mix(HIGH, LOW, 0.5), 0.5 * line(outside + 0.15, 0.15, fwidth(outside)));

    float pools = lamp_pools(ground) * (1.0 + 0.3 * stone.x - 0.4 * stone.y) * (1.0 - 0.6 * lawn);
    tone = lit(tone, LAMPLIGHT * LAMPLIGHT * pools * (0.8 + 0.3 * NIGHT));
    tone = mix(tone, mix(HIGH, LOW, 0.9), 0.3 * mottle * ease(EDGE - 7.0 * stretch, EDGE, ground.y) * (1.0 - 0.7 * lawn));
    tone = mix(tone, SHADE, 0.55 * ease(0.325, 0.5, lens.y));
    colour = vec4(tone + dither() * 1.5, 1.0);
}
#endif
