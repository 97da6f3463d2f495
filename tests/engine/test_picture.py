import re

from soliracer_engine import deal, imagine
from tests.engine.boards import board
from tests.support.manual import blocks

SMALL = board("klondike", "5C 6D | TH 9S", "", "JC", waste="2C AD", stock="KS", home={"H": (3,)})


def test_a_position_prints_as_a_board():
    assert str(SMALL).splitlines() == [
        "Klondike: score 3, stock 1, redeals unlimited",
        "foundations  -- -- 3H --",
        "waste        2C AD",
        "",
        "t1   t2   t3",
        "??   --   JC",
        "??",
        "TH",
        "9S",
        "",
        "legal        t1-t3 w-f d",
    ]
    assert str(SMALL.play("w-f")).endswith("t1-t3 d u")
    assert str(SMALL.view) in str(SMALL)


def test_a_notebook_gets_the_cards_that_are_face_up():
    assert re.findall(r">(\w+[♣♦♥♠])<", SMALL._repr_html_()) == [
        "3♥",
        "2♣",
        "A♦",
        "10♥",
        "9♠",
        "J♣",
    ]


def test_hidden_cards_change_no_picture():
    real = deal("triple-left", "picture").play("d")
    twin = imagine(real.rules, real.view)
    assert (str(real), real._repr_html_()) == (str(twin), twin._repr_html_())


def test_the_manual_shows_what_is_printed():
    [shown] = [block.code for block in blocks("docs/python.md", "text") if ">>> " in block.code]
    assert shown.partition("\n")[2].rstrip() == str(deal("klondike", "example").play("d"))
