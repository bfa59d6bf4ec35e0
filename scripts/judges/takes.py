"""A performance as a list of strokes, read from a MIDI file or written to one."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PPQ = 9600
# Tick, status and payload. A meta event's status is 0xFF00 plus its type.
Event = tuple[int, int, bytes]


class Stroke(NamedTuple):
    t: float
    channel: int
    note: int
    velocity: int


class Take(NamedTuple):
    strokes: list[Stroke]
    bpm: float
    # The numerator, and the logarithm of the denominator.
    metre: tuple[int, int]


def _take_vlq(data: bytes, i: int) -> tuple[int, int]:
    value = 0
    for _ in range(4):
        value = value << 7 | data[i] & 127
        i += 1
        if data[i - 1] < 128:
            return value, i
    raise ValueError("variable-length number longer than 4 bytes")


def _vlq(n: int) -> bytes:
    out = [n & 127]
    while n := n >> 7:
        out.append(n & 127 | 128)
    return bytes(reversed(out))


def _events(data: bytes) -> Iterator[Event]:
    i = tick = running = 0
    while i < len(data):
        delta, i = _take_vlq(data, i)
        tick += delta
        status = running
        if data[i] >= 128:
            status, i = data[i], i + 1
        if status == 0xFF:
            status, i = 0xFF00 + data[i], i + 1
            if status == 0xFF2F:
                return
        if status in (0xF0, 0xF7) or status >= 0xFF00:
            size, i = _take_vlq(data, i)
        elif 0x80 <= status < 0xF0:
            running, size = status, 1 if 0xC0 <= status < 0xE0 else 2
        else:
            raise ValueError(f"unexpected status byte {status:#x}")
        if i + size > len(data):
            raise ValueError("track is cut short")
        yield tick, status, data[i:i + size]
        i += size


def read(path: Path) -> Take:
    data = path.read_bytes()
    if data[:4] != b"MThd" or len(data) < 14:
        raise ValueError("not a MIDI file")
    size, form, _, ppq = struct.unpack(">IHHH", data[4:14])
    if form > 1 or not 0 < ppq < 0x8000:
        raise ValueError("only formats 0 and 1 with ticks per quarter are read")
    events: list[Event] = []
    i = 8 + size
    while i + 8 <= len(data):
        name, size = struct.unpack(">4sI", data[i:i + 8])
        if name == b"MTrk":
            try:
                events += _events(data[i + 8:i + 8 + size])
            except IndexError:
                raise ValueError("track is cut short") from None
        i += 8 + size
    strokes, bpm, metre, us, now, last = [], 120.0, (4, 2), 500000, 0.0, 0
    for tick, status, body in sorted(events, key=lambda e: e[0]):
        now, last = now + (tick - last) * us / ppq / 1e6, tick
        if status == 0xFF51 and any(body):
            us = int.from_bytes(body, "big")
            bpm = 6e7 / us if tick == 0 else bpm
        elif status == 0xFF58 and tick == 0 and len(body) >= 2:
            metre = (body[0], body[1])
        elif status >> 4 == 9 and body[1]:
            strokes.append(Stroke(now, status & 15, body[0], body[1]))
    return Take(strokes, bpm, metre)


def write(path: Path, take: Take) -> None:
    us = round(6e7 / take.bpm)
    events = []
    for s in take.strokes:
        tick = round(s.t * 1e6 / us * PPQ)
        events.append((tick, bytes([0x90 | s.channel, s.note, s.velocity])))
        events.append((tick + PPQ // 100, bytes([0x80 | s.channel, s.note, 64])))
    body = bytearray(b"\0\xff\x51\3" + us.to_bytes(3, "big") + b"\0\xff\x58\4" + bytes([*take.metre, 24, 8]))
    last = 0
    for tick, message in sorted(events, key=lambda e: e[0]):
        body += _vlq(tick - last) + message
        last = tick
    body += b"\0\xff\x2f\0"
    path.write_bytes(struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, PPQ, b"MTrk", len(body)) + body)
