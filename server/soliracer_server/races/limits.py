RELAXED_WAIT_DAYS = 30
RELAXED_GAMES_PER_PLAYER = 20
# With the limit on moves, it keeps a relaxed game's clock within its column, and under the wait.
RELAXED_PAUSE_S = 120
