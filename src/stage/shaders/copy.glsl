// Copies an image of the target's own size.
#ifdef FRAGMENT
uniform sampler2D image;
void main() { colour = texelFetch(image, ivec2(gl_FragCoord.xy), 0); }
#endif
