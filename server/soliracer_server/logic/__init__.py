"""The rules of races and leagues. No I/O, and no clock: time is passed in."""
