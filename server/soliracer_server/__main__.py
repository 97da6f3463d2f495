"""The start of every command."""

import gc
import io
import sys

INTERRUPTED = 130


def main() -> None:
    # Redirected output on Windows is not UTF-8, and names come in any script.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Imports make no garbage, and looking for it slows the start. `dispatch` turns this on again.
    gc.disable()
    try:
        # Imported here, because that takes long enough for somebody to press Ctrl-C.
        from .cli.app import dispatch

        dispatch()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


if __name__ == "__main__":
    main()
