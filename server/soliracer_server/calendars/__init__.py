"""Cups as iCalendar files and feeds."""
