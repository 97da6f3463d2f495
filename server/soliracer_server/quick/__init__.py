"""Quick races: rated lobbies that the server fills and starts."""
