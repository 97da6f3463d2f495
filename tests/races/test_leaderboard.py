from copy import copy

from hypothesis import given, settings
from hypothesis import strategies as st

from soliracer_server.db.steps import Step
from soliracer_server.races.live.leaderboard import Leaderboard
from soliracer_server.races.store.rows import Attempt


def attempt(number, **changes):
    fields = dict.fromkeys(Attempt.__struct_fields__, 0)
    fields |= {"id": number, "player": f"p{number}", "removed": None, "status": "playing"}
    return Attempt(**fields | changes)


@settings(derandomize=True, deadline=None)
@given(st.permutations(range(7)))
def test_rows_and_moves_may_arrive_in_any_order(order):
    first = {"seq": 1, "score": 1, "score_ms": 5}
    second = {"seq": 2, "score": 2, "score_ms": 9}
    news = [
        attempt(1, **first),
        Step(1, 0, 1, "w-f", 0, 1, 5, 0, "playing"),
        attempt(1, **first, revision=1, name="new"),
        Step(1, 1, 2, "w-f", 0, 2, 9, 0, "playing"),
        attempt(1, **second, revision=1, name="new"),
        attempt(1, **second, revision=2, name="new", status="timeout"),
        attempt(1),
    ]
    table = Leaderboard("time")
    table.merge(attempt(1))
    for index in order:
        if isinstance(news[index], Step):
            table.advance("p1", news[index])
        else:
            table.merge(copy(news[index]))
    assert table.page(0, 10) == [news[5]]
    assert table.playing == set()


def test_a_snapshot_stays_true_while_play_goes_on():
    table = Leaderboard("time")
    for row in (attempt(1, score=1), attempt(2), attempt(3, status="waiting")):
        table.merge(row)
    places, read = table.snapshot("all")
    table.advance("p2", Step(2, 0, 9, "w-f", 0, 5, 0, 0, "playing"))
    table.merge(attempt(3, revision=1))
    assert [(row.rank, row.score) for row in map(read, places)] == [(1, 1), (2, 0), (None, 0)]


FEW = st.integers(0, 2)
ROWS = st.builds(
    attempt,
    st.integers(1, 12),
    score=FEW,
    score_ms=FEW,
    score_seq=FEW,
    status=st.sampled_from(["waiting", "playing", "resigned"]),
    removed=st.sampled_from([None, None, None, "kicked"]),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(ROWS, max_size=30), st.sampled_from(["time", "moves"]), st.integers(0, 13))
def test_the_top_rows_are_those_found_one_by_one(rows, tiebreak, limit):
    table = Leaderboard(tiebreak)
    for revision, row in enumerate(rows):
        row.revision, row.bot = revision, row.id % 3 == 0
        table.merge(row)
        assert table.top(limit) == [table.standing(each) for each in table.page(0, limit)]
