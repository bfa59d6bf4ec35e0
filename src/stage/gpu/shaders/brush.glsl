// One shape of brush.rs for each instance, smooth-edged by its distance function.
// With SHADOW, the ink is the share of each colour that the shape takes from the `unshaded` picture.
passed vec4 local;  // along, across, length, bulge
passed vec4 girth;  // radius at each end, 1 / softness, whether it is a glow
passed vec4 edges;  // distances to a quad's sides
passed vec2 squeeze;
passed vec4 ink;

#ifdef VERTEX
in vec4 corner, ends, extra, size, ink_from, ink_to;

float beyond(vec2 p, vec2 from, vec2 to, float winding) {
    vec2 side = to - from;
    float span = length(side);
    return span < 1e-3 ? -1e3 : winding * dot(p - from, vec2(side.y, -side.x)) / span;
}

void main() {
    vec2 a = ends.xy, b = ends.zw, side = corner.xy * 2.0 - 1.0, at;
    float margin = size.z * 0.5, along = corner.x;
    girth = vec4(size.xy, 1.0 / size.z, 0.0);
    edges = vec4(-1e3);
    squeeze = vec2(1.0);
    if (size.w < 0.5) { // limb
        float span = max(distance(a, b), 1e-3);
        vec2 heading = span > 1e-3 ? (b - a) / span : vec2(1.0, 0.0);
        local = vec4(mix(-size.x - margin, span + size.y + margin, corner.x),
                     side.y * (max(size.x, size.y) + extra.x + margin), span, 4.0 * extra.x);
        at = a + heading * local.x + vec2(-heading.y, heading.x) * local.y;
    } else if (size.w < 1.5) { // a length of ribbon
        girth.xy = vec2(mix(size.x, size.y, corner.x));
        local = vec4(0.0, side.y * (girth.x + margin), 1.0, 0.0);
        at = mix(a, b, corner.x) + mix(extra.xy, extra.zw, corner.x) * local.y;
    } else if (size.w < 2.5) { // quad
        vec2 c = extra.xy, d = extra.zw, one = c - a, other = d - b;
        float winding = one.x * other.y > one.y * other.x ? 1.0 : -1.0;
        at = mix(min(min(a, b), min(c, d)) - margin, max(max(a, b), max(c, d)) + margin, corner.xy);
        edges = vec4(beyond(at, a, b, winding), beyond(at, b, c, winding),
                     beyond(at, c, d, winding), beyond(at, d, a, winding));
        local = vec4(0.0, 1.0, 1.0, 0.0);
        girth.xy = vec2(1e3);
        along = corner.y;
    } else if (size.w < 3.5) { // oval
        at = a + side * (b + margin);
        local = vec4((at - a) / b, 1e-4, 0.0);
        girth.xy = vec2(1.0);
        squeeze = 1.0 / b;
        along = corner.y;
    } else { // glow
        at = a + side * b * 0.9;
        local = vec4(side * 0.9, 1e-4, 0.0);
        girth = vec4(0.45, 0.45, 1.0 / 0.9, 1.0);
    }
    ink = mix(ink_from, ink_to, along);
    gl_Position = clip_pixel(at);
}
#else
#ifdef SHADOW
uniform sampler2D unshaded;
#endif
void main() {
    float t = clamp(local.x / local.z, 0.0, 1.0);
    vec2 off = vec2(local.x - t * local.z, local.y) + 1e-5;
    float reach = length(off);
    float outside = (reach - mix(girth.x, girth.y, t) - local.w * t * (1.0 - t)) * reach / max(length(off * squeeze), 1e-12);
    vec2 pair = max(edges.xy, edges.zw);
    float cover = clamp(0.5 - max(outside, max(pair.x, pair.y)) * girth.z, 0.0, 1.0);
    cover = mix(cover * cover * (3.0 - 2.0 * cover), cover * cover * (0.45 + 0.55 * cover * cover * cover), girth.w);
    colour = ink * cover * unmasked();
#ifdef SHADOW
    colour = vec4(texelFetch(unshaded, ivec2(this_pixel()), 0).rgb * (1.0 - colour.rgb), 1.0);
#else
    colour.rgb += dither() * girth.w;
#endif
}
#endif
