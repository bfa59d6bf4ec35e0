// What the backdrops of both views share: noise, the light, and the plaza's floor.
#ifdef FRAGMENT
#define SIZE u[0].xy
#define ORIGIN u[0].zw
#define FOCAL u[1].x
#define EYE_BACK u[1].y
#define EYE_UP u[1].z
#define SCALE u[1].w
#define ZENITH u[2].rgb
#define NIGHT u[2].w
#define HIGH u[3].rgb
#define SUN_ASIDE u[3].w
#define LOW u[4].rgb
#define DRIFT u[4].w
#define HORIZON u[5].rgb
#define SEED u[5].w
#define SUN u[6].rgb
#define EDGE u[6].w
#define SHADE u[7].rgb
#define LAMPLIGHT u[8].rgb
#define LAKE u[8].w
#define PAVED_LEAST u[9].xy
#define PAVED_MOST u[9].zw
#define MOON_PLACE u[10].xy
#define MOON_SIZE u[10].z
#define MOON_FULLNESS u[10].w
#define MOONLIGHT u[11].rgb
#define SUN_SHOWN u[11].w
#define AURORA u[12].rgb
#define HAZE u[12].w
#define BED u[13].rgb
#define SNOW u[13].w
#define COVER u[14] // its colour, and its share of the floor
#define LITTER u[15]
const int FIRST_POOL = 16, POOLS = 32; // each: x, y, radius, strength
const float TAU = 6.2831853;

// Repeats every 256 cells, so that DRIFT can wrap round unseen.
float hash(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) & 255);
    uint bits = (whole.x + whole.y * 257u + 11u) * 2654435761u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    return float((bits ^ (bits >> 13u)) & 65535u) / 65535.0;
}

float noise(vec2 p) {
    vec2 cell = floor(p), t = fract(p);
    t = t * t * (3.0 - 2.0 * t);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), t.x), t.y);
}

float billow(vec2 p) {
    return 0.54 * noise(p) + 0.27 * noise(p * 2.0 + 17.0) + 0.13 * noise(p * 4.0 + 41.0) + 0.06 * noise(p * 8.0);
}

// Covers where `value` is within `half_width` of zero, fading as it gets thinner than a pixel.
float line(float value, float half_width, float pixel) {
    pixel = max(pixel, 1e-9);
    return clamp((half_width - abs(value)) / pixel + 0.5, 0.0, min(1.0, 2.0 * half_width / pixel));
}

// Rings of flagstones round the tree: the tone of the stone, the joints, and the inlaid bands.
vec3 paving(vec2 ground) {
    float course = length(ground) / (0.8 * root(SCALE)), ring = floor(course);
    float stones = floor(ring * 4.2 + 3.0);
    float round_by = (bearing(vec2(-ground.y, ground.x)) / TAU + 0.5) * stones + hash(vec2(ring, 3));
    float ring_px = fwidth(course) + 1e-4;
    float stone_px = min(fwidth(round_by), fwidth(fract(round_by + 0.5))) + 1e-4;
    float joints = max(line(fract(course + 0.5) - 0.5, 0.035, ring_px), line(fract(round_by + 0.5) - 0.5, 0.018, stone_px));
    // Each stone's tone ends at its joints, which keeps the steps between them smooth.
    float inner = ease(0.0, 1.5 * ring_px, 0.5 - abs(fract(course) - 0.5)) * ease(0.0, 1.5 * stone_px, 0.5 - abs(fract(round_by) - 0.5));
    float tone = (hash(vec2(mod(floor(round_by), stones), ring)) - 0.5) * inner;
    return vec3(tone, joints, line(mod(course + 3.0, 5.0) - 2.5, 0.5, ring_px));
}

// How much of the paving the season's cover hides here. It lies in drifts, and grows in the joints.
float covered(vec2 ground, vec3 stone, float softness) {
    float drift = billow(ground * 0.3 / SCALE + 7.0) + 0.12 * noise(ground * 5.0) - 0.12 * stone.y;
    return ease(softness, -softness, drift - mix(0.1, 0.95, COVER.w)) * min(4.0 * COVER.w, 1.0);
}

// Fallen leaves or flowers: how much of one is here, and its tone.
vec2 littered(vec2 ground) {
    // The cells are bent, or the leaves would lie in rows.
    vec2 even = ground * 3.2 / root(SCALE);
    vec2 scaled = even + 1.5 * vec2(noise(even * 0.4), noise(even * 0.4 + 9.0)), cell = floor(scaled);
    float chance = hash(cell), turn = TAU * hash(cell + 31.0);
    vec2 off = fract(scaled) - 0.35 - 0.3 * vec2(hash(cell + 7.0), hash(cell + 13.0));
    off = vec2(dot(off, vec2(cos(turn), sin(turn))), 1.7 * dot(off, vec2(-sin(turn), cos(turn))));
    float blur = 0.7 * length(fwidth(scaled)), heap = 2.0 * noise(ground * 0.35 / SCALE + 3.0);
    return vec2(ease(blur, -blur, length(off) - 0.33) * ease(0.0, 0.02, LITTER.w * heap - chance), 0.6 + 0.6 * hash(cell + 19.0));
}

float lamp_pools(vec2 ground) {
    float sum = 0.0;
    for (int index = FIRST_POOL; index < FIRST_POOL + POOLS && u[index].w > 0.0; index++) {
        vec2 off = (ground - u[index].xy) / u[index].z;
        float spread = 1.0 + dot(off, off);
        sum += u[index].w / (spread * spread);
    }
    return sum;
}

// Light laid on a colour without burning it out.
vec3 lit(vec3 base, vec3 light) { return 1.0 - (1.0 - base) * exp(-light); }
#endif
