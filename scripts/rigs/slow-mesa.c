/* Preloaded by with-slow-mesa.sh. It holds llvmpipe's workers up just as they signal a fence, and
   the drawing thread just after it has handed them work, so that it often looks while one is held.
   It says each time that such a fence is destroyed under a worker. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#define WORKERS 64
#define LONGEST_US 3000

static _Atomic(pthread_cond_t *) signalling[WORKERS];

static int pass_on(const char *name, pthread_cond_t *cond) {
  return ((int (*)(pthread_cond_t *))dlsym(RTLD_NEXT, name))(cond);
}

int pthread_cond_broadcast(pthread_cond_t *cond) {
  char name[17] = "";
  unsigned worker;
  prctl(PR_GET_NAME, name);
  if (sscanf(name, "llvmpipe-%u", &worker) == 1 && worker < WORKERS) {
    signalling[worker] = cond;
    usleep(random() % LONGEST_US);
    signalling[worker] = NULL;
  }
  return pass_on("pthread_cond_broadcast", cond);
}

int pthread_cond_signal(pthread_cond_t *cond) {
  int result = pass_on("pthread_cond_signal", cond);
  if (gettid() == getpid()) usleep(random() % LONGEST_US);
  return result;
}

int pthread_cond_destroy(pthread_cond_t *cond) {
  for (int worker = 0; worker < WORKERS; worker++)
    if (signalling[worker] == cond) fputs("a fence is freed under a worker\n", stderr);
  return pass_on("pthread_cond_destroy", cond);
}
