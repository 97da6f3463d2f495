"""The `soliracer` command."""
