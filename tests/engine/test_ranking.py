from soliracer_engine.ranking import Milestone, rank_key


def test_the_higher_score_wins_however_slow():
    assert rank_key("time", 10, 99_000, 500) < rank_key("time", 9, 10, 1)


def test_the_tiebreak_chooses_between_the_quick_and_the_brief():
    quick, brief = (10, 1_000, 50), (10, 9_000, 20)
    assert rank_key("time", *quick) < rank_key("time", *brief)
    assert rank_key("moves", *brief) < rank_key("moves", *quick)


def test_the_other_tiebreak_does_not_part_an_exact_tie():
    assert rank_key("time", 7, 5, 10) == rank_key("time", 7, 5, 20)
    assert rank_key("moves", 7, 5, 10) == rank_key("moves", 7, 9, 10)


def test_a_score_regained_after_an_undo_keeps_its_first_time():
    best = Milestone()
    for seq, score in enumerate([0, 1, 0, 1, 2], start=1):
        best = best.after(score, seq * 100, seq)
    reached = map(best.of, range(3))
    assert tuple((each.score_ms, each.score_seq) for each in reached) == (
        (0, 0),
        (200, 2),
        (500, 5),
    )


def test_a_score_that_a_pair_skipped_is_timed_when_it_is_first_held():
    best = Milestone()
    for seq, score in enumerate([2, 0, 1, 0, 1], start=1):
        best = best.after(score, seq * 100, seq)
    assert [best.of(score).score_seq for score in range(3)] == [0, 3, 1]
