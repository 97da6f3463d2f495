"""How much room it takes to dig through a waste that is never turned over.

While a card lies in the waste, one copy of each higher card of its suit cannot score, and has to
wait on the tableau. At best they wait in runs, and each run takes a pile.
"""

from functools import lru_cache

# Runs are built with a few piles left empty.
_SPARE_PILES = 4
_MOST = 255


@lru_cache(maxsize=20_000)
def jams(waste: bytes, copies: bytes, piles: int) -> tuple[int, int]:
    """The jam with just these faces left in the waste, and the worst on the way to its bottom.

    A jam is the square of the number of piles that are lacking.
    """
    if not waste:
        return 0, 0
    outside, runs = list(copies), 0
    for face in waste:
        outside[face] -= 1
    for ace in range(0, len(outside), 13):
        scoring, lower = outside[ace], 0
        for count in outside[ace : ace + 13]:
            scoring = min(scoring, count)
            runs += max(0, count - scoring - lower)
            lower = count - scoring
    jam = min(max(0, runs + _SPARE_PILES - piles) ** 2, _MOST)
    return jam, max(jam, jams(waste[:-1], copies, piles)[1])
