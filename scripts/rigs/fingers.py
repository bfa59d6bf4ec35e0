"""fingers.py SOCKET FIFO: passes the lines of FIFO to Xorg's inputtest driver as touches."""

import socket
import struct
import sys
import time

VERSION, TOUCH = 0, 6
PHASES = {"down": 18, "up": 20}
FULL_SCALE = 0xFFFF


def main() -> None:
    driver = socket.socket(socket.AF_UNIX)
    while driver.connect_ex(sys.argv[1]):
        time.sleep(0.02)
    driver.sendall(struct.pack("IIHH", 12, VERSION, 1, 1))
    driver.recv(12)
    # Open for writing too, so that it never ends.
    with open(sys.argv[2], "r+b", buffering=0) as lines:
        for line in lines:
            phase, finger, x, y = line.decode().split()
            axes = [float(x) * FULL_SCALE, float(y) * FULL_SCALE] + [0.0] * 126
            body = struct.pack("III8s128d", int(finger), PHASES[phase], 0, b"\x03", *axes)
            driver.sendall(struct.pack("II", 8 + len(body), TOUCH) + body)


if __name__ == "__main__":
    main()
