"""What features plug into: the site, hooks, topics, timers, limits and refusals."""
