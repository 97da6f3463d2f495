"""`soliracer`, except that SIGUSR1 sets off a garbage collection, and SIGUSR2 the rare full one."""

import gc
import signal

from soliracer_server.__main__ import main

signal.signal(signal.SIGUSR1, lambda *_: gc.collect())
signal.signal(signal.SIGUSR2, lambda *_: (gc.unfreeze(), gc.collect(), gc.freeze()))
main()
