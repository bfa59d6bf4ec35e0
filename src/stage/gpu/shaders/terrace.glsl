// The wall's floor: flagstones that mirror the afterglow.
#ifdef FRAGMENT
void main() {
    vec2 lens = (place * SIZE - ORIGIN) / FOCAL;
    float away = EYE_UP / max(lens.y, 1e-3), stretch = EYE_UP / 9.5;
    vec2 ground = vec2(lens.x * away, away - EYE_BACK);
    vec3 stone = paving(ground);
    float far = ease(EDGE - 25.0 * stretch, EDGE + 2.0, ground.y);
    float aside = lens.x / 0.59 - SUN_ASIDE;
    float mottle = billow(ground * 0.45 / SCALE + 20.0);

    vec3 tone = mix(mix(HIGH, SHADE, 0.5), mix(HIGH, LOW, 0.62), far);
    float sheen = exp(-aside * aside * 3.0) * 0.3 + exp(-aside * aside * 45.0) * 0.42 * (1.0 - 0.7 * NIGHT);
    // The trunk's shadow reaches for the viewer, away from the sun.
    float behind = max(-ground.y, 0.0), blur = 0.15 * SCALE + 0.13 * behind;
    float shadow = ease(blur, -blur, abs(ground.x + behind * SUN_ASIDE * 1.6) - 1.6 * SCALE) * ease(SCALE, -SCALE, ground.y);
    tone = lit(tone, HORIZON * sheen * (0.15 + far) * (1.0 + 0.55 * stone.x) * (1.0 - 0.8 * shadow));
    tone *= 1.0 - 0.22 * shadow;
    tone *= 0.86 + 0.11 * stone.x + 0.26 * mottle - 0.15 * stone.y - 0.1 * stone.z;

    float cover = covered(ground, stone, 0.05), tufts = noise(vec2(ground.x * 22.0, ground.y * 6.0) / stretch);
    vec3 lying = mix(COVER.rgb * (0.62 + 0.4 * mottle + 0.16 * tufts * (1.0 - 0.7 * SNOW)), mix(LOW, COVER.rgb, 0.6), 0.6 * far);
    tone = mix(tone, lit(lying, HORIZON * sheen * 0.35 * far) * (1.0 - 0.3 * shadow), cover);
    stone *= 1.0 - cover;

    vec2 middle = (PAVED_LEAST + PAVED_MOST) / 2.0, reach = (PAVED_MOST - PAVED_LEAST) / 2.0 + 0.6;
    float outside = length(max(abs(ground - middle) - reach, 0.0)) / stretch;
    // A round bed of moss, within a kerb, which darkens under the trunk.
    float bed = length(ground) / SCALE - 3.7, bed_px = fwidth(bed);
    float blades = noise(vec2(ground.x * 26.0, ground.y * 5.0) / stretch);
    float lawn = ease(bed_px, -bed_px, bed);
    vec3 moss = mix(HIGH, BED, 0.55 + 0.35 * SNOW) * (0.66 + 0.16 * blades + 0.4 * mottle - 0.2 * shadow);
    tone = mix(tone, mix(SHADE, moss, ease(-2.4, -0.5, bed)), lawn);
    tone = mix(tone, mix(LOW, HORIZON, 0.25) * 0.72, 0.75 * line(bed - 0.07, 0.09, bed_px));
    vec2 leaf = littered(ground);
    tone = mix(tone, LITTER.rgb * vec3(1.0, leaf.y, 1.0) * (0.5 + 0.3 * leaf.y) * (1.0 - 0.3 * shadow), 0.85 * leaf.x);
    tone = mix(tone, mix(SHADE, HIGH, 0.45), 0.6 * (1.0 - exp(-outside * 0.12)));

    float pools = lamp_pools(ground) * (1.0 + 0.3 * stone.x - 0.4 * stone.y) * (1.0 - 0.72 * lawn);
    tone = lit(tone, LAMPLIGHT * LAMPLIGHT * pools * (0.8 + 0.3 * NIGHT));
    tone = mix(tone, mix(HIGH, LOW, 0.9), 0.3 * mottle * ease(EDGE - 7.0 * stretch, EDGE, ground.y) * (1.0 - 0.7 * lawn));
    tone = mix(tone, SHADE, 0.6 * ease(0.315, 0.47, lens.y + 0.09 * lens.x * lens.x));
    colour = vec4(tone + dither() * 1.5, 1.0);
}
#endif
