from soliracer_engine.ranking import NO_MILESTONES, rank_key, ranks, with_milestone


def test_the_higher_score_wins_however_slow():
    assert ranks([rank_key("time", 9, 10, 1), rank_key("time", 10, 99_000, 500)]) == [2, 1]


def test_the_tiebreak_chooses_between_the_quick_and_the_brief():
    quick, brief = (10, 1_000, 50), (10, 9_000, 20)
    assert ranks([rank_key("time", *quick), rank_key("time", *brief)]) == [1, 2]
    assert ranks([rank_key("moves", *quick), rank_key("moves", *brief)]) == [2, 1]


def test_exact_ties_share_a_rank_and_use_up_the_next():
    assert ranks([rank_key("time", score, 5, 5) for score in (7, 9, 7, 3)]) == [2, 1, 2, 4]


def test_a_score_regained_after_an_undo_keeps_its_first_time():
    milestones = NO_MILESTONES
    for seq, score in enumerate([0, 1, 0, 1, 2], start=1):
        milestones = with_milestone(milestones, score, seq * 100, seq)
    assert milestones == ((0, 0), (200, 2), (500, 5))
