"""The arena's reader of seed files."""

import pytest

from soliracer_server.arena.seed_file import BadSeedFile, read_seed_file

SEEDS = ["007", "béta two", "a,b"]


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
    is_old_mac = encoding == "cp1252" and "\n" not in text
    (tmp_path / name).write_bytes(text.encode("macroman" if is_old_mac else encoding))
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


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("s.csv", "alpha,easy\nbeta\n", "line 1 has several columns"),
        ("s.csv", "alpha\nbeta;hard\n", "line 2 has several columns"),
        ("s.txt", "alpha,easy\nbeta,hard\n", "line 1 has several columns"),
        ("s.txt", "alpha\nbeta\thard\n", "line 2 has several columns"),
        ("s.csv", "seed,Seed\na,b\n", "several columns headed"),
        ("s.csv", "note,seed\nlong, hard,a\n", "line 2 has more columns than the header"),
        ("s.csv", "seed,cards\na,1\nTotal,1\n", "line 3: 'Total' looks like a total"),
        ("s.csv", "level,seed\neasy,a\nGrand Total,1\n", "'Grand Total' looks like a total"),
        ("s.csv", '"a"\n"TOTAL"\n', "looks like a total"),
        ("s.txt", "a\nTotal: 1\n", "line 2: 'Total: 1' looks like a total"),
        ("s.txt", "# hard ones\na\n", "line 1: '# hard ones' looks like a comment"),
        ("s.txt", "a  # hard\n", "looks like a comment"),
        ("s.csv", "seed\na\n#b\n", "line 3: '#b' looks like a comment"),
        ("s.csv", "seed\na\n```\n", "line 3: '```' looks like a code fence"),
        ("s.txt", "seed\na\nseed\nb\n", "line 3: 'seed' looks like a header"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_line(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(BadSeedFile, match=message):
        read_seed_file(tmp_path / name)


@pytest.mark.parametrize(
    ("seed", "encoding"), [("привет", "cp1251"), ("γεια 2", "cp1253"), ("你好", "gbk")]
)
def test_another_alphabet_must_be_saved_as_unicode(tmp_path, seed, encoding):
    (tmp_path / "s.txt").write_text(f"a\n{seed}\n", encoding)
    with pytest.raises(BadSeedFile, match=r"line 2 .* Windows-1251: save the file as UTF-8"):
        read_seed_file(tmp_path / "s.txt")
    (tmp_path / "s.txt").write_text(f"a\n{seed}\n", "utf-8")
    assert read_seed_file(tmp_path / "s.txt") == (["a", seed], [])


def test_seeds_that_only_resemble_something_else_are_played(tmp_path):
    plain = ["#7", "game #2", "total recall", "summer", "jäätelö à deux"]
    quoted = ["Total", "# one", "seed"]
    text = "\n".join([*plain, *(f'"{seed}"' for seed in quoted)])
    (tmp_path / "s.txt").write_text(text, "cp1252")
    seeds, [note] = read_seed_file(tmp_path / "s.txt")
    assert seeds == plain + quoted
    assert "line 5 is 'jäätelö à deux'" in note


@pytest.mark.parametrize(
    ("text", "seeds", "note"),
    [
        ("My deals\n\na\n", ["My deals", "a"], "'My deals' is a seed, not a title"),
        ("My deals\nseed\na\n", ["a"], "header on line 2"),
        ("a\xa0b\n", ["a\xa0b"], "invisible characters"),
    ],
)
def test_a_likely_reading_is_played_with_a_note(tmp_path, text, seeds, note):
    (tmp_path / "s.csv").write_text(text, "utf-8")
    read, [given] = read_seed_file(tmp_path / "s.csv")
    assert read == seeds
    assert note in given


@pytest.mark.parametrize(
    "number", ['"11,982"', "11.982", "617.0", "1.20E+04", "１１９８２", "11 982"]
)
def test_a_deal_number_that_a_spreadsheet_has_formatted_is_refused(tmp_path, number):
    (tmp_path / "s.csv").write_text(f"seed\n617\n#1\n{number}\n", "utf-8")
    with pytest.raises(BadSeedFile, match=r"line 4: .* is no deal number"):
        read_seed_file(tmp_path / "s.csv", numbered=True)
    assert len(read_seed_file(tmp_path / "s.csv").seeds) == 3
