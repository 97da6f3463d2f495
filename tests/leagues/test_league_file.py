import pytest

from soliracer_server.leagues.league_file import BadLeagueFile, read_league_file

TEXT = """
[leagues.Triple-Left]

[leagues.lunch]
name = "Café"
game = "forty-thieves"
time_zone = "europe/paris"
options = { redeals = "unlimited" }

[leagues.yukon.options]
face_up = "All"
cells = 2
piles = [4, 4, 4]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "leagues.toml"
    path.write_text(TEXT, encoding=encoding, newline="\r\n")
    first, second, third = (league.row(now=0) for league in read_league_file(path))
    assert (first.id, first.game, first.name) == ("triple-left", "triple-left", "Daily Triple Left")
    assert (second.name, second.time_zone, second.options.redeals) == ("Café", "Europe/Paris", None)
    assert (third.rules.face_up, third.rules.cells, third.rules.piles) == (None, 2, (4, 4, 4))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[leagues.a", "not a file of"),
        ("[league.a]", "unknown field `league`"),
        ("[leagues.klondike]\nclock = 5", "unknown field `clock`"),
        ("[leagues.a]\ngame = 'klondyke'", "Did you mean klondike"),
        ("[leagues.klondike]\ntime_zone = 'Mars'", "no time zone"),
        ("[leagues.golf]\noptions = { cells = 2 }", "league 'golf': .*cells"),
        ("[leagues.'a/b']", "letters, digits or hyphens"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    path = tmp_path / "leagues.toml"
    path.write_text(text)
    with pytest.raises(BadLeagueFile, match=cause):
        read_league_file(path)
