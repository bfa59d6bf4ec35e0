// Precedes every shader. TARGET: the size of a pixel, then the picture's row as z * GL's row + w.

// GLSL leaves its own forms of these undefined for some numbers, and drivers do differ there.
float power(float base, float exponent) { return pow(max(base, 1e-6), exponent); }
float root(float value) { return sqrt(max(value, 0.0)); }
float logarithm(float value) { return log(max(value, 1e-6)); }
float bearing(vec2 way) { return atan(way.y, abs(way.x) < 1e-9 ? 1e-9 : way.x); }
vec2 unit(vec2 way) { return way / max(length(way), 1e-6); }

// From 0 to 1, smoothly. The edges may be in either order, or equal.
float ease(float from, float to, float value) {
    float span = to - from, t = clamp((value - from) / (abs(span) < 1e-9 ? 1e-9 : span), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

#ifdef VERTEX
#define passed out
// From 0..1 over the target, with y down the picture.
vec4 clip(vec2 share) { return vec4((share * 2.0 - 1.0) * vec2(1.0, TARGET.z), 0.0, 1.0); }
vec4 clip_pixel(vec2 at) { return clip(at * TARGET.xy); }
#else
#define passed in
out vec4 colour;

vec2 this_pixel() { return vec2(gl_FragCoord.x, TARGET.z * gl_FragCoord.y + TARGET.w); }

// Up to half a level either way, in a pattern with no coarse grain.
float dither() {
    return (fract(52.9829189 * fract(dot(this_pixel(), vec2(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}

// How much of this pixel shows through what stands in front.
#ifdef MASKED
uniform sampler2D occlusion;
float unmasked() { return 1.0 - dot(texelFetch(occlusion, ivec2(this_pixel()), 0), MASK_CHANNEL); }
#else
float unmasked() { return 1.0; }
#endif
#endif
