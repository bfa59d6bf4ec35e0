// One step down or up the bloom's ladder of ever smaller images.
// u[0]: the reach of the taps, the brightness below which nothing glows, the gain. u[1].x: what is kept of the target.
#ifdef FRAGMENT
uniform sampler2D image;

vec3 tap(vec2 way) {
    vec3 seen = texture(image, place + way * u[0].xy).rgb;
    float peak = max(seen.r, max(seen.g, seen.b));
    return u[0].z > 0.0 ? seen * ease(u[0].z, 1.1, peak) : seen;
}

void main() {
    vec3 sum = tap(vec2(-1, -1)) + tap(vec2(1, -1)) + tap(vec2(-1, 1)) + tap(vec2(1, 1));
    colour = vec4(sum * 0.25 * u[0].w + dither(), 1.0 - u[1].x);
}
#endif
