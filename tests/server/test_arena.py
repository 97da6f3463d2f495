"""The arena's statistics and its reader of seed files. The command has tests of its own."""

import pytest

from soliracer_server.arena.results import interval
from soliracer_server.arena.seed_file import BadSeedFile, read_seed_file

SEEDS = ["007", "béta two", "a,b"]


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (6, 2.571), (200, 1.972)])
def test_an_interval_is_students(count, t):
    low, high = interval([0, 20] * (count // 2))
    assert low + high == pytest.approx(20)
    assert (high - 10) / (10 / (count - 1) ** 0.5) == pytest.approx(t, abs=0.002)


def test_one_deal_has_no_interval():
    assert interval([5]) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.txt", "007\r\n\r\n  béta two \r\na,b"),
        ("s.txt", '"Seeds"\r007\rbéta two\r"a,b"\r'),
        ("s.csv", '007\nbéta two\n"a,b" \n\n'),
        ("s.csv", 'Seed\n007\n,\n"béta two"\na,b\n'),
        ("s.csv", '007,\nbéta two,\n"a,b",\n,\n'),
        ("s.csv", "sep=;\nMy deals;\nnote;seed\nx;007\n;béta two\ny;a,b\nz\n"),
    ],
)
def test_seeds_are_read_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    seeds, notes = read_seed_file(tmp_path / name)
    assert seeds == SEEDS
    assert len(notes) == (encoding == "cp1252")


def test_a_quoted_cell_may_hold_a_line_break(tmp_path):
    (tmp_path / "s.csv").write_text('seed\n"a\nb"\nc\n')
    assert read_seed_file(tmp_path / "s.csv").seeds == ["a\nb", "c"]


def test_a_repeated_seed_counts_once_and_says_so(tmp_path):
    (tmp_path / "s.txt").write_text("a\nA\n a\n")
    seeds, [note] = read_seed_file(tmp_path / "s.txt")
    assert seeds == ["a", "A"]
    assert "repeats" in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "holds no seeds"),
        ("seed\n", "holds no seeds"),
        ("a,1\nb,2\n", "line 1 has several columns"),
        ("a\n\n" + "x" * 201, "line 3: A seed has 1 to 200 characters"),
        ('"a\nb\n', "cannot be read as CSV"),
        ("PK\3\4\0\0", "is not a text file"),
    ],
)
def test_a_bad_seed_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "s.csv").write_text(text)
    with pytest.raises(BadSeedFile, match=message):
        read_seed_file(tmp_path / "s.csv")
