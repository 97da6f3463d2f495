"""Telling a league's chat of its cups and dailies."""
