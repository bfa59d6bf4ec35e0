// Stands between the program and the real OpenGL, and gives it the quirks of other drivers.
// with-odd-gl.sh builds it and lists them.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
  RENDERER = 0x1F01,
  MAX_TEXTURE_SIZE = 0x0D33,
  ARRAY_BUFFER = 0x8892,
  ARRAY_BUFFER_BINDING = 0x8894,
  BUFFERS = 1 << 16,
};

static void *real(const char *name) {
  void *(*find)(const char *) = dlsym(RTLD_NEXT, "glXGetProcAddress");
  return find(name);
}
#define REAL(ours, name) ((__typeof__(&ours))real(name))

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

static int newest_width, frame = 1, filled_in_frame[BUFFERS];

static const char *get_string(unsigned name) {
  const char *renderer = getenv("GL_NAME");
  return name == RENDERER && renderer ? renderer : REAL(get_string, "glGetString")(name);
}

static void get_integer(unsigned name, int *value) {
  REAL(get_integer, "glGetIntegerv")(name, value);
  if (name == MAX_TEXTURE_SIZE && setting("GL_LARGEST")) *value = setting("GL_LARGEST");
}

static int is_past(const char *limit) { return setting(limit) && newest_width > setting(limit); }

// An image that does not fit gets no memory, so all that is drawn from it is black.
static void tex_image(unsigned kind, int level, int stored, int width, int height, int border,
                      unsigned order, unsigned type, const void *pixels) {
  newest_width = width;
  if (is_past("GL_LARGEST") || is_past("GL_MEMORY")) return;
  REAL(tex_image, "glTexImage2D")(kind, level, stored, width, height, border, order, type, pixels);
}

static void draw(unsigned mode, int count, unsigned type, const void *first, int instances) {
  if (!setting("GL_BLANK")) REAL(draw, "glDrawElementsInstanced")(mode, count, type, first, instances);
}

static void fill_buffer(unsigned kind, long offset, long bytes, const void *data) {
  if (kind == ARRAY_BUFFER && setting("GL_STALLS")) {
    int name;
    get_integer(ARRAY_BUFFER_BINDING, &name);
    int *last = &filled_in_frame[name % BUFFERS];
    fprintf(stderr, "odd-gl: %s\n", *last && frame - *last < 2 ? "stall" : "fill");
    *last = frame;
  }
  REAL(fill_buffer, "glBufferSubData")(kind, offset, bytes, data);
}

static void delete_buffers(int count, const unsigned *names) {
  for (int index = 0; index < count; index++) filled_in_frame[names[index] % BUFFERS] = 0;
  REAL(delete_buffers, "glDeleteBuffers")(count, names);
}

static long long clock_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

// A late frame is shown at once, so that a busy computer does not halve the rate.
static void wait_for_refresh(int hertz) {
  static long long due_us;
  long long now_us = clock_us();
  if (due_us > now_us) usleep(due_us - now_us);
  else due_us = now_us;
  due_us += 1000000 / hertz;
}

static void note_frame(const char *path, int is_timed) {
  FILE *frames = path ? fopen(path, "a") : NULL;
  if (!frames) return;
  if (is_timed) fprintf(frames, "%lld\n", clock_us());
  else fputc('.', frames);
  fclose(frames);
}

void glXSwapBuffers(void *display, unsigned long window) {
  frame++;
  ((__typeof__(&glXSwapBuffers))dlsym(RTLD_NEXT, "glXSwapBuffers"))(display, window);
  note_frame(getenv("GL_FRAMES"), 0);
  note_frame(getenv("GL_TIMES"), 1);
  if (setting("GL_HERTZ")) wait_for_refresh(setting("GL_HERTZ"));
}

void *glXGetProcAddress(const char *name) {
  const struct { const char *name; void *ours; } replaced[] = {
      {"glGetString", get_string},      {"glGetIntegerv", get_integer},
      {"glTexImage2D", tex_image},      {"glDrawElementsInstanced", draw},
      {"glBufferSubData", fill_buffer}, {"glDeleteBuffers", delete_buffers},
  };
  for (size_t index = 0; index < sizeof replaced / sizeof *replaced; index++)
    if (!strcmp(name, replaced[index].name)) return replaced[index].ours;
  return real(name);
}
