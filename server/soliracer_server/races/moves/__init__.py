"""The way of a move: the engine, then the commit, then the board."""
