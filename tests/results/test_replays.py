"""Long games, and games played with help."""

from soliracer_engine import Position, deal
from soliracer_server.races.editing import editing
from soliracer_server.races.ending import void_entry
from soliracer_server.races.live.replays import STRIDE
from tests.support.club import KLONDIKE

SHUFFLING = {"game": "forty-thieves-3", "seed": "s47"}


async def test_a_whole_replay_plays_each_move_a_few_times_however_many_pages(club, monkeypatch):
    ada = await club.connect("Ada")
    code, batch = await club.race(ada, **SHUFFLING), ["t5-t1", "t1-t5"] * 100
    for seq in range(0, 2000, 200):
        await ada.ok("move", race=code, seq=seq, moves=batch)
    await ada.ok("resign", race=code)
    start = deal(**SHUFFLING)
    piles = [list(position.view.tableau[0]) for position in (start, start.play(batch[0]))]

    played, play = [], Position.play
    monkeypatch.setattr(Position, "play", lambda *args: played.append(1) or play(*args))
    frames = []
    for offset in reversed(range(0, 2200, 150)):
        page = await ada.ok("replay", race=code, player=ada.player, offset=offset, limit=150)
        frames[:0] = page["frames"]
    assert [frame["seq"] for frame in frames] == list(range(2001))
    assert all(frame["view"]["tableau"][0] == piles[frame["seq"] % 2] for frame in frames)
    assert len(played) < 2 * 2000 + 15 * STRIDE


async def test_a_game_from_a_position_says_so_when_shared(club):
    ada = await club.connect("Ada")
    moves = KLONDIKE["moves"]
    race = await ada.ok("practise", game="klondike", seed=KLONDIKE["seed"], moves=moves[:77])
    await ada.ok("hint", race=race["race"])
    await ada.play(race["race"], moves[77:], seq=77)
    text = (await ada.ok("share", race=race["race"]))["text"]
    assert "52/52 cards in 0:00 · practice from move 77 · with hints" in text
    assert "rank" not in text
    record = await club.record(race["race"])
    assert (record["from_move"], record["players"][0]["hinted"]) == (77, True)


async def test_a_void_that_is_taken_back_in_play_lets_the_player_go_on(club):
    ada, bo = await club.players("Ada", "Bo")
    code, site = await club.race(ada, bo), club.server.site
    await ada.play(code, KLONDIKE["moves"][:5])
    for void, status in ((True, "resigned"), (False, "playing")):
        async with editing(site, code) as edit:
            await void_entry(site, edit, ada.player, void)
        await ada.event("board", seq=5, status=status)
    assert (await ada.play(code, KLONDIKE["moves"][5:], seq=5))["status"] == "won"
