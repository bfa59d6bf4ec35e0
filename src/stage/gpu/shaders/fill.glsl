// Covers the target, for a fragment shader that follows.
passed vec2 place; // 0..1

#ifdef VERTEX
in vec4 corner;
void main() {
    place = corner.xy;
    gl_Position = clip(place);
}
#endif
