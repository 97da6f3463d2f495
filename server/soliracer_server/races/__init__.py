"""The one kind of contest. Other features open races, and hear of them through `hooks`."""
