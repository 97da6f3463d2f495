"""The limits of the stock of winnable deals. docs/deals.md lists them."""

# Deals kept ready for each set of rules in use, and as many again for its scheduled races.
STOCK = 3
# Of each of those two kinds in all. The oldest go first.
MOST_KEPT = 500
# How long a set of rules counts as in use.
WANTED_S = 600
MOST_WANTED = 256
MOST_WANTED_BY_ONE = 8

CPU_S_PER_TURN = 1.0
# This many turns in a row without a win say that the rules are to blame.
HOPELESS_AFTER = 30
# House rules with this many lose their place at the front, even for a scheduled race.
DOUBTFUL_AFTER = 5
# Hopeless house rules are not tried again for so long.
REST_S = 3600
MOST_MISSES_REMEMBERED = 1000
