"""The messages of protocol version 1, as types that the client and the server share.

Docstrings here are published in the AsyncAPI document. Times are milliseconds since the Unix
epoch on the server's clock, unless a name ends in `_s` or `_ms`, which are durations.
"""
