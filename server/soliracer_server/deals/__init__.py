"""Where a race's deal comes from: a typed seed, the book, or the stock of winnable ones."""
