"""The limits of leagues, beside those that `welcome` publishes."""

ORGANISERS_PER_LEAGUE = 10
