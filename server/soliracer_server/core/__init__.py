"""What features plug into: the site, hooks, topics, chores, limits and refusals."""
