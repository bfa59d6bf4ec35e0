// Preloaded into a program, this keeps in the file $HEAP_LOG the KiB that malloc has handed out and
// not got back. The pages of a process also count what was freed, so only this figure shows a leak.
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *keep_log(void *path) {
  for (;; sleep(1)) {
    struct mallinfo2 heap = mallinfo2();
    FILE *log = fopen(path, "a");
    if (!log) continue;
    fprintf(log, "%zu\n", (heap.uordblks + heap.hblkhd) / 1024);
    fclose(log);
  }
  return NULL;
}

__attribute__((constructor)) static void begin(void) {
  pthread_t thread;
  unsetenv("LD_PRELOAD");
  if (getenv("HEAP_LOG")) pthread_create(&thread, NULL, keep_log, getenv("HEAP_LOG"));
}
