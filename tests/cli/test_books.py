import json

from soliracer_seeds import unfiltered, winnable
from tests.support.programs import SOLIRACER, output_of, run

BOOKS = (SOLIRACER, "books", "--deals", 3)


async def test_a_small_rebuild_repeats_the_shipped_books(tmp_path):
    game, folder = "triple-left", tmp_path / "new"
    await output_of(*BOOKS, "--game", game, "--out", folder)
    seeds, deals = (path.read_text().splitlines() for path in sorted(folder.iterdir()))
    assert tuple(seeds) == unfiltered(game)
    shipped = {entry.seed: list(entry.moves) for entry in winnable(game)}
    for entry, grade in zip(map(json.loads, deals), ["easy", "medium", "hard"], strict=True):
        assert (entry["moves"], entry["grade"]) == (shipped[entry["seed"]], grade)


async def test_an_unknown_game_gets_one_line(tmp_path):
    result = await run(*BOOKS, "--game", "golff", "--out", tmp_path)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "Did you mean golf?" in result.err


async def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").write_text("mine")
    result = await run(*BOOKS, "--out", tmp_path / "file")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "Cannot write the books" in result.err
    assert (tmp_path / "file").read_text() == "mine"
