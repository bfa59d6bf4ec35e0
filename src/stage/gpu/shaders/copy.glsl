// Copies an image of the target's size. With HUSH, u[0] dims all but its brightest parts.
// With TURNING, u[0].w is the share of a second image in it.
#ifdef FRAGMENT
uniform sampler2D image;
#ifdef TURNING
uniform sampler2D coming;
#endif
void main() {
    vec3 seen = texelFetch(image, ivec2(this_pixel()), 0).rgb;
#ifdef TURNING
    seen = mix(seen, texelFetch(coming, ivec2(this_pixel()), 0).rgb, u[0].w);
#endif
#ifdef HUSH
    seen *= mix(u[0].rgb, vec3(1.0), seen.r * seen.r * seen.r);
#endif
    colour = vec4(seen, 1.0);
}
#endif
