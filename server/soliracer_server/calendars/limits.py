"""The limits of a league's calendar feed."""

FEED_DAYS_BACK = 90
FEED_SERIES_DAYS_AHEAD = 90
FEED_EVENTS = 500
