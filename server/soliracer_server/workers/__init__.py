"""Work that would hold up the event loop: done in child processes, or in turns."""
