import pickle
import re
import sys

import pytest

from soliracer_client.loading import load_strategy
from soliracer_client.strategy import StrategyError
from soliracer_engine.bots import BOTS

WITH_A_DATACLASS = """\
from __future__ import annotations
from dataclasses import dataclass

@dataclass
class Bot:
    move: str = "é"
    def __call__(self, board):
        return self.move

if __name__ == "__main__":
    raise SystemExit
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__file__", "")):
            del sys.modules[name]


def test_a_built_in_name_ignores_case_and_spaces():
    assert load_strategy(" Greedy ") is BOTS["greedy"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_loads_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "my bot.py").write_text(WITH_A_DATACLASS, encoding=encoding, newline="\r\n")
    assert load_strategy("my bot.py:Bot")()(None) == "é"


def test_a_file_in_utf_16_is_told_how_to_be_saved(tmp_path):
    (tmp_path / "bot.py").write_text(WITH_A_DATACLASS, encoding="utf-16")
    with pytest.raises(StrategyError, match="save it as UTF-8"):
        load_strategy("bot.py:Bot")


def test_a_file_may_declare_its_encoding(tmp_path):
    (tmp_path / "bot.py").write_text("# coding: latin-1\n" + WITH_A_DATACLASS, encoding="latin-1")
    assert load_strategy("bot.py:Bot")()(None) == "é"


def test_a_file_does_not_see_the_commands_flags(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["soliracer", "race"])
    (tmp_path / "bot.py").write_text(
        "import argparse\nargparse.ArgumentParser().parse_args()\ndef choose(_): return 'd'"
    )
    assert load_strategy("bot.py:choose")(None) == "d"
    assert sys.argv == ["soliracer", "race"]


@pytest.mark.slow
@pytest.mark.parametrize("file", ["main.py", "__init__.py"])
def test_a_file_in_a_package_imports_from_it(tmp_path, file):
    (package := tmp_path / "bot_package").mkdir()
    (package / "__init__.py").write_text("from .main import choose")
    (package / "tuning.py").write_text("A, B = 'w', '-f'")
    (package / "main.py").write_text(
        "from .tuning import A\nfrom bot_package.tuning import B\ndef choose(_): return A + B"
    )
    assert load_strategy(f"bot_package/{file}:choose")(None) == "w-f"


@pytest.mark.parametrize("name", ["random", "pytest"])
def test_a_file_replaces_no_module_of_the_same_name(tmp_path, name):
    real = sys.modules[name]
    (tmp_path / f"{name}.py").write_text("def choose(_): return 'd'")
    choose = load_strategy(f"{name}.py:choose")
    assert sys.modules[name] is real
    assert pickle.loads(pickle.dumps(choose)) is choose


def test_only_the_last_colon_divides_the_file_from_the_name(tmp_path):
    (tmp_path / "C:bot.py").write_text("def choose(board): return 'd'")
    assert load_strategy("C:bot.py:choose")(None) == "d"


def test_each_strategy_imports_the_files_beside_it(tmp_path):
    for folder in (tmp_path / "old", tmp_path / "new"):
        folder.mkdir()
        (folder / "bot_tuning.py").write_text(f"NAME = {folder.name!r}")
        (folder / "bot.py").write_text("import bot_tuning\ndef choose(_): return bot_tuning.NAME")
    old, new = load_strategy("old/bot.py:choose"), load_strategy("new/bot.py:choose")
    assert (old(None), new(None)) == ("old", "new")


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        ("", "gredy", "There is no bot called 'gredy'. Did you mean greedy?"),
        ("", "", "Use random, greedy, expert, master or FILE.py:NAME."),
        ("", "greedy random", "Put commas between bots"),
        ("", "bot", "Did you mean bot.py:choose?"),
        ("", "bot.pick", "Did you mean bot.py:pick?"),
        ("", "bot.py::pick", "Did you mean bot.py:pick?"),
        ("", "bot.py:pick(board)", "Did you mean bot.py:pick?"),
        ("", "other.py:choose", "There is no file other.py."),
        ("", r"C:\bots\mine.py", r"There is no file C:\bots\mine.py."),
        ("def pick(board): ...", "bot.py", "as in bot.py:pick."),
        ("def choose(board): ...", "bot.py:chose", "called chose. Did you mean choose?"),
        ("choose = 3", "bot.py:choose", "is not a function or a class"),
        ("class Bot: ...", "bot.py:Bot", "needs a method __call__"),
        ("\ndef choose(:", "bot.py:choose", "bot.py, line 2: SyntaxError"),
        ("\n\nimport no_such", "bot.py:choose", "bot.py, line 3: ModuleNotFoundError"),
        ("raise SystemExit(2)", "bot.py:choose", "bot.py, line 1: SystemExit: 2"),
        ("\0", "bot.py:choose", "not Python source"),
    ],
)
def test_a_bot_that_cannot_be_loaded_gets_one_line(tmp_path, source, spec, message):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(StrategyError, match=re.escape(message)) as caught:
        load_strategy(spec)
    assert "\n" not in str(caught.value)
