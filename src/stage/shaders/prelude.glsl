// Precedes every shader.
#ifdef VERTEX
#define passed out
// From 0..1 over the target, with y down the picture.
vec4 clip(vec2 share) { return vec4(share * 2.0 - 1.0, 0.0, 1.0); }
#else
#define passed in
out vec4 colour;
// Up to half a level either way, in a pattern with no coarse grain.
float dither() {
    return (fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}
#endif
