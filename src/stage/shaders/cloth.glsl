// Copies the backdrop, which has the target's size. u[0] dims all but its brightest parts.
#ifdef FRAGMENT
uniform sampler2D image;
void main() {
    vec4 seen = texelFetch(image, ivec2(gl_FragCoord.xy), 0);
    colour = seen * mix(u[0], vec4(1.0), seen.r * seen.r * seen.r);
}
#endif
