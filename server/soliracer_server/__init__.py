"""The Soliracer server. Its interface is the command line and the protocol, not Python."""
