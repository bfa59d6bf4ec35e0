// The wall's distance: sky, sun, moon, clouds, mountains and lake.
// A point is in heights of a 16:9 picture, from the middle of the terrace's far edge, y up.
#ifdef FRAGMENT
const float SHORE = 0.058, SKYLINE = 0.17;

vec2 sun_at() { return vec2(SUN_ASIDE, 0.245 - 0.2 * NIGHT); }

vec3 air(vec2 p) {
    float aside = p.x - SUN_ASIDE;
    float up = max(p.y - SKYLINE, 0.0) + 0.085 * (1.0 - exp(-aside * aside * 1.7));
    vec3 tone = mix(HORIZON, LOW, 1.0 - exp(-power(up / 0.165, 1.7)));
    tone = mix(tone, HIGH, 1.0 - exp(-power(up / 0.35, 2.4)));
    tone = mix(tone, ZENITH, 1.0 - exp(-power(up / 0.68, 2.6)));
    float from_sun = length((p - sun_at()) * vec2(0.6, 1.0));
    return lit(tone, SUN * mix(0.35, 1.0, SUN_SHOWN) * (0.9 * exp(-from_sun * 13.0) + 0.2 * exp(-from_sun * 4.5)));
}

// Two curtains, each with a bright hem and rays that fade upwards.
vec3 aurora(vec2 p) {
    vec3 light = vec3(0.0);
    for (float curtain = 0.0; curtain < 2.0; curtain++) {
        float x = p.x + 3.1 * curtain + DRIFT;
        float up = p.y - 0.4 - 0.15 * curtain - 0.3 * (noise(vec2(x * 1.9, 5.0 + curtain)) - 0.5) - 0.05 * noise(vec2(x * 7.0, 9.0));
        float rays = 0.45 + 0.55 * noise(vec2((x + 0.12 * up) * 46.0, curtain)) * (0.5 + noise(vec2(x * 11.0, 3.0)));
        float strength = ease(-0.03, 0.015, up) * exp(-max(up, 0.0) * 7.5) * rays * ease(0.1, 0.7, noise(vec2(x * 2.3, 14.0)));
        light += mix(AURORA, AURORA.brg * vec3(1.0, 0.6, 0.9), ease(0.04, 0.24, up)) * strength;
    }
    return light;
}

vec3 heavens(vec2 p, float pixel) {
    vec3 tone = air(p);
    float top = (ORIGIN.y / FOCAL + EYE_UP / (EYE_BACK + EDGE)) / 0.59;

    float off_band = dot(p - vec2(-0.1, 1.15), vec2(0.62, 0.78)) + 0.2 * (noise(p * 2.0 + 9.0) - 0.5);
    float dust = billow(p * 7.0 + 30.0);
    float off_rift = off_band * 17.0 + 5.0 * dust - 2.5;
    float galaxy = exp(-off_band * off_band * 22.0) * dust * (1.0 - 0.7 * exp(-off_rift * off_rift));
    tone += mix(LOW, vec3(0.5, 0.6, 0.9), 0.5) * galaxy * ease(0.45, 1.0, p.y) * (0.3 + 0.2 * NIGHT);

    if (AURORA != vec3(0.0)) tone = lit(tone, aurora(p));

    vec2 far_corner = vec2(min(0.74, 0.3 * SIZE.x / FOCAL / 0.59 + 0.2), mix(0.58, top, 0.45) - 0.06 + 0.03 * NIGHT);
    vec2 moon = (p - vec2(MOON_PLACE.x * far_corner.x, mix(0.28, far_corner.y, MOON_PLACE.y))) / MOON_SIZE;
    float blur = pixel / MOON_SIZE, disc = ease(blur, -blur, length(moon) - 0.024);
    vec2 shadow = vec2(-0.0085, 0.0065) * (1.0 + 4.0 * MOON_FULLNESS);
    float crescent = disc * ease(-0.002 - blur, 0.002 + blur, length(moon - shadow) - 0.0235);
    vec3 halo = mix(vec3(0.5, 0.55, 0.8), MOONLIGHT * 1.8, MOON_FULLNESS);
    tone = lit(tone, halo * (0.17 * exp(-length(moon) * mix(17.0, 26.0, MOON_FULLNESS)) + 0.05 * disc));
    tone = mix(tone, MOONLIGHT * (1.0 - 0.16 * MOON_FULLNESS * ease(0.42, 0.62, billow(moon * 70.0 + 12.0))), crescent);
    tone = mix(tone, mix(SUN, vec3(1.0), 0.6), SUN_SHOWN * ease(pixel + 0.001, -pixel - 0.001, distance(p, sun_at()) - 0.034));

    // Long clouds, lit from below.
    vec2 streak = vec2(p.x * 1.7 + DRIFT, (p.y - 0.035 * p.x) * 17.0 + SEED);
    float bank = ease(0.19, 0.28, p.y) * ease(0.75, 0.3, p.y);
    streak += 0.5 * vec2(0.3, 1.0) * billow(vec2(p.x * 16.0 + DRIFT * 8.0, p.y * 40.0));
    float body = billow(streak) - 0.3 * (1.0 - bank);
    float underside = clamp(0.5 + 4.5 * (billow(streak + vec2(0.0, 0.22)) - 0.3 * (1.0 - bank) - body), 0.0, 1.0);
    vec3 glow = lit(air(vec2(p.x, mix(p.y, SKYLINE, 0.5))), SUN * 0.12);
    vec3 cloud = mix(air(p + vec2(0.0, 0.09)), glow, underside);
    return mix(tone, cloud, 0.85 * ease(0.5, 0.62, body));
}

// Straight between random heights, which makes crags where smooth noise makes dunes.
float crag(float x, float row) {
    return mix(hash(vec2(floor(x), row)), hash(vec2(floor(x) + 1.0, row)), fract(x));
}

float peaks(float x, float row) { return 0.6 * crag(x, row) + 0.24 * crag(x * 2.7, row + 1.0); }

float crest(float x, float row) {
    return peaks(x, row) + 0.085 * crag(x * 7.1, row + 2.0) + 0.045 * crag(x * 17.7, row + 3.0) + 0.02 * crag(x * 43.0, row + 4.0);
}

// How much of a row of firs, standing on height 0, covers `p`.
float firs(vec2 p, float spacing, float row, float pixel) {
    float cover = ease(pixel, -pixel, p.y);
    for (float side = -1.0; side <= 1.0; side++) {
        float tree = floor(p.x / spacing) + side, chance = hash(vec2(tree, row));
        float height = spacing * (1.0 + 2.4 * chance * chance), down = height - p.y;
        float half_width = down * (0.2 + 0.09 * fract(down / spacing * 2.6 + chance));
        float off = abs(p.x - (tree + hash(vec2(tree, row + 1.0))) * spacing);
        cover = max(cover, ease(pixel, -pixel, off - half_width) * ease(0.0, 2.0 * pixel, down));
    }
    return cover;
}

vec3 land(vec2 p, float pixel) {
    vec3 tone = heavens(p, pixel);
    float aside = p.x - SUN_ASIDE, sunward = exp(-aside * aside * 5.0);
    float valley = 1.0 - exp(-aside * aside * 3.2);
    float wisp = billow(vec2(p.x * 3.0 - DRIFT * 2.0, p.y * 30.0));
    vec3 mist = mix(mix(HIGH, LOW, 0.72), HORIZON, 0.42 * sunward);
    for (float range = 0.0; range < 3.0; range++) {
        float near = range / 2.0, row = SEED + range * 9.0, x = p.x * (5.6 - range * 0.7) + 60.0;
        float foot = mix(0.14, 0.07, near), rise = mix(0.19, 0.085, near) * (0.5 + 0.62 * valley);
        float height = foot + rise * crest(x, row), down = height - p.y;
        vec3 rock = mix(mix(HIGH, LOW, 0.78 - 0.62 * near), SHADE, 0.04 + 0.2 * near);
        rock = mix(rock, HORIZON, sunward * mix(0.42, 0.08, near));
        // Spurs run down from the peaks, and the faces that look at the sun catch it.
        float spur = x + down * 3.5 * clamp(aside * 6.0, -1.0, 1.0) + min(down, 0.03) * 11.0 * (crest(p.y * 38.0 + x, row + 5.0) - 0.45);
        float slope = (peaks(spur + 0.012, row) - peaks(spur - 0.012, row)) * clamp(aside * 6.0, -1.0, 1.0);
        rock = mix(rock, mix(LOW, HORIZON, 0.55), ease(0.0, 0.002, slope) * ease(0.09, -0.02, down) * mix(0.3, 0.04, near));
        float snowline = 0.075 - 0.025 * near + 0.1 * (crest(spur * 2.0, row + 6.0) - 0.5);
        rock = mix(rock, mix(LOW, SUN, 0.3 + 0.32 * ease(0.0, 0.002, slope) - 0.2 * near), SNOW * ease(0.004, -0.004, down - snowline));
        rock = mix(rock, mist, ease(foot + 0.05 + 0.12 * HAZE, foot - 0.04, p.y) * (0.25 + 0.6 * wisp + 0.2 * HAZE) * (1.0 - 0.3 * near));
        tone = mix(tone, rock, ease(-pixel, pixel, down));
    }
    float hill = SHORE - 0.004 + 0.055 * valley * valley * noise(vec2(p.x * 3.1 + 7.0, SEED));
    vec3 forest = mix(mix(mix(HIGH, SHADE, 0.42), LOW, 0.25 * sunward), mist, 0.5 * wisp * ease(SHORE + 0.025, SHORE, p.y));
    return mix(tone, forest, firs(vec2(p.x, p.y - hill), 0.0062, SEED + 40.0, pixel));
}

void main() {
    vec2 lens = (place * SIZE - ORIGIN) / FOCAL;
    vec2 p = vec2(lens.x, EYE_UP / (EYE_BACK + EDGE) - lens.y) / 0.59;
    float pixel = 0.8 / (FOCAL * 0.59), depth = SHORE - p.y, water = ease(-pixel, pixel, depth);
    float ripple = noise(vec2(p.x * 16.0 + DRIFT * 4.0, root(depth) * 150.0)) - 0.5;
    vec2 mirrored = vec2(p.x + ripple * depth * 0.5, SHORE + depth * (3.7 + ripple * 1.3));
    vec3 tone = land(depth > 0.0 ? mirrored : p, depth > 0.0 ? 0.008 : pixel);
    float aside = (p.x - SUN_ASIDE) / (0.03 + max(depth, 0.0) * 0.9);
    vec3 lake = lit(mix(tone, mix(HIGH, LOW, 0.75), 0.38), SUN * exp(-aside * aside) * (0.55 + ripple) * (1.0 - 0.75 * NIGHT));
    lake = lit(lake, LAKE * HORIZON * (0.55 + 0.9 * ripple));
    tone = mix(tone, lake, water);

    // Dark firs close the terrace at both sides.
    float flank = ease(0.72, 1.7, abs(p.x));
    vec2 wood = vec2(p.x, p.y + 0.075 - 0.15 * flank);
    tone = mix(tone, mix(HIGH, SHADE, 0.55), firs(wood, 0.027, SEED + 50.0, pixel) * ease(0.6, 0.62, abs(p.x)));
    wood.y += 0.2 - 0.12 * flank;
    tone = mix(tone, mix(HIGH, SHADE, 0.8), firs(wood, 0.085, SEED + 60.0, pixel) * ease(0.6, 0.62, abs(p.x)));
    colour = vec4(tone + dither() * 1.5, 1.0);
}
#endif
