// Copies an image of the target's size. With HUSH, u[0] dims all but its brightest parts.
#ifdef FRAGMENT
uniform sampler2D image;
void main() {
    vec3 seen = texelFetch(image, ivec2(this_pixel()), 0).rgb;
#ifdef HUSH
    seen *= mix(u[0].rgb, vec3(1.0), seen.r * seen.r * seen.r);
#endif
    colour = vec4(seen, 1.0);
}
#endif
