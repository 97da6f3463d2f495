"""The arena: bots play the same deals, with no server, and are compared deal by deal."""
