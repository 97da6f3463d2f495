"""Cups: scheduled competitions of several rounds, each an ordinary live race."""
