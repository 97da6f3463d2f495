"""`soliracer`, except that SIGUSR1 sets off the garbage collection that is otherwise rare."""

import gc
import signal

from soliracer_server.__main__ import main

signal.signal(signal.SIGUSR1, lambda *_: gc.collect())
main()
