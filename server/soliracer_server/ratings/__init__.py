"""A rating for each player and game, and the ladders that they make."""
