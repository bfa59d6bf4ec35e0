/* uinput-pad VENDOR PRODUCT NAME KEY...: a gamepad with these buttons, two sticks and a hat, as the
   xpad driver makes one. Each line of input is one report, of TYPE:CODE:VALUE words in hexadecimal. */
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int pad;

static void send(unsigned type, unsigned code, unsigned value) {
  struct input_event event = {.type = type, .code = code, .value = (short)value};
  if (write(pad, &event, sizeof event) < 0) exit(1);
}

int main(int count, char **words) {
  if (count < 4 || (pad = open("/dev/uinput", O_WRONLY)) < 0) return 1;
  ioctl(pad, UI_SET_EVBIT, EV_KEY);
  ioctl(pad, UI_SET_EVBIT, EV_ABS);
  for (int at = 4; at < count; at++) ioctl(pad, UI_SET_KEYBIT, strtol(words[at], NULL, 16));
  int axes[] = {ABS_X, ABS_Y, ABS_RX, ABS_RY, ABS_HAT0X, ABS_HAT0Y};
  for (int at = 0; at < 6; at++) {
    struct uinput_abs_setup axis = {axes[at], {.minimum = at < 4 ? -32768 : -1, .maximum = at < 4 ? 32767 : 1}};
    ioctl(pad, UI_ABS_SETUP, &axis);
  }
  struct uinput_setup setup = {.id = {BUS_USB, strtol(words[1], NULL, 16), strtol(words[2], NULL, 16), 0x100}};
  strncpy(setup.name, words[3], sizeof setup.name - 1);
  if (ioctl(pad, UI_DEV_SETUP, &setup) < 0 || ioctl(pad, UI_DEV_CREATE) < 0) return 1;
  char line[400];
  while (fgets(line, sizeof line, stdin)) {
    unsigned type, code, value;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
      if (sscanf(word, "%x:%x:%x", &type, &code, &value) == 3) send(type, code, value);
    send(EV_SYN, SYN_REPORT, 0);
  }
}
