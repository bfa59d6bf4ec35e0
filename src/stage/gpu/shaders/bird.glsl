// One bird for each instance: two bending wings, a tail, and a body that faces the viewer.
// u[outline]: tail length, how it streams, the wings' sweep.
// The sizes of the image's cells are those of plumage.rs.
passed vec2 place;
passed vec4 ink;
passed vec3 look; // the mipmap level, how brightly this part is lit, and the opacity of its dark edge

#ifdef VERTEX
in vec4 corner;  // along, across, part (0 wing, 1 body, 2 tail), side
in vec4 centre;  // where, then its forward axis, in pixels for each wingspan
in vec4 axes;    // left, up
in vec4 wings;   // phase, swing, how far shut, outline
in vec4 tint;

vec2 slope(float out_by) {
    float angle = wings.y * sin(wings.x - 1.25 * out_by) * (0.75 + 0.55 * out_by) + 0.3 - 0.5 * out_by;
    return vec2(cos(angle), sin(angle));
}

void main() {
    vec4 build = u[int(wings.w)];
    vec2 forward = centre.zw, left = axes.xy, up = axes.zw, off;
    float span = max(root((dot(forward, forward) + dot(left, left) + dot(up, up)) / 2.0), 1e-3);
    float along = corner.x, lit = 1.0;
    if (corner.z < 0.5) {
        float rising = max(cos(wings.x - 0.5), 0.0) * wings.y;
        vec2 reach = (slope(along * 0.25) + slope(along * 0.75)) * 0.25 * along * (1.0 - 0.22 * rising * along - 0.8 * wings.z);
        float chord = mix(-0.36, 0.24, corner.y) * (1.0 - 0.3 * wings.z) - (build.z * rising + 0.2 * wings.z) * along * along;
        // The wing twists as it beats, so that it is never quite edge on.
        float twist = -0.35 * wings.y * cos(wings.x - along) * along * chord;
        off = forward * chord + left * reach.x * corner.w + up * (reach.y - twist);
        lit = 0.9 + 0.1 * corner.w * sign(left.y) - 0.12 * sin(wings.x) * wings.y;
    } else if (corner.z < 1.5) {
        float seen = length(forward);
        vec2 heading = seen > 1e-3 ? forward / seen : vec2(1.0, 0.0), across = vec2(-heading.y, heading.x);
        float upright = dot(across, up) / span;
        off = heading * max(seen, 0.4 * span) * mix(-0.55, 0.55, along) + across * (upright < 0.0 ? -span : span) * (corner.y - 0.5) * 0.4;
    } else {
        float wave = build.y * along * sin(wings.x - along * 5.0);
        float aside = (corner.y - 0.5) * 0.44;
        off = forward * (-0.1 - build.x * along) + left * aside + up * (wave + aside * build.y * 6.0 * along);
    }
    place = vec2((corner.z + 0.08 + 0.84 * along) / 3.0, (wings.w + corner.y) / 5.0);
    // Long plumes turn to gold, as iridescent ones do.
    float sheen = min(build.y * 8.0, 1.0) * (corner.z > 1.5 ? along : corner.z < 0.5 ? 0.5 * along * along : 0.0);
    ink = vec4(mix(tint.rgb, vec3(1.0, 0.85, 0.45) * tint.g, sheen), tint.a);
    // An opaque bird has a dark edge, which parts it from blossom and sunset. A small one would be all edge.
    float edge = 0.6 * ease(0.85, 1.0, tint.a) * ease(9.0, 30.0, span);
    look = vec3(clamp(logarithm(150.0 / span) / logarithm(2.0), 0.0, 3.6), lit, edge);
    gl_Position = clip_pixel(centre.xy + off - up * 0.03 * wings.y * sin(wings.x));
}
#else
uniform sampler2D plumage;
void main() {
#ifdef FINE
    // Four taps across the pixel keep a foreshortened wing smooth.
    vec2 one = dFdx(place), other = dFdy(place), most = vec2(0.02, 0.03);
    vec2 a = clamp(0.375 * one + 0.125 * other, -most, most), b = clamp(0.375 * other - 0.125 * one, -most, most);
    float level = max(look.x - 0.6, 0.0);
    vec4 seen = 0.25 * (textureLod(plumage, place + a, level) + textureLod(plumage, place - a, level)
                      + textureLod(plumage, place + b, level) + textureLod(plumage, place - b, level));
#else
    vec4 seen = texture(plumage, place, -1.2);
#endif
    // Feathers deepen in hue towards the trailing edge, which parts a bird from the one behind it.
    vec3 deep = ink.rgb * mix(ink.rgb, vec3(0.85), 0.35);
    vec3 tone = deep * seen.a + (ink.rgb * 1.06 + 0.04 - deep) * seen.r;
    float edge = min(2.2 * textureLod(plumage, place, look.x + 1.0).a, 1.0) * look.z;
    colour = vec4(tone * look.y, mix(edge, 1.0, seen.a)) * ink.a * unmasked();
}
#endif
