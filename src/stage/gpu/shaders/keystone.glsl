// Covers the picture between its four keystone corners, u[0..4], which are in clip space.
passed vec2 place; // 0..1

#ifdef VERTEX
in vec4 corner;
void main() {
    place = corner.xy;
    gl_Position = mix(mix(u[0], u[1], place.x), mix(u[3], u[2], place.x), place.y) * vec4(1.0, TARGET.z, 1.0, 1.0);
}
#endif
