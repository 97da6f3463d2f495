"""From what a user types, a built-in bot's name or ``file.py:name``, to a strategy."""

import codecs
import inspect
import sys
from difflib import get_close_matches
from hashlib import sha256
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import cast

from .blame import StrategyError, authors_frames, describe_exception
from .bots import BOTS
from .strategy import Strategy

_strategy_folders: set[Path] = set()


def load_strategy(spec: str) -> Strategy:
    """The built-in bot called `spec`, or for ``file.py:name`` that function or class.

    The file is run afresh by each call, and may import the files beside it.
    Raises `StrategyError`.
    """
    spec = spec.strip()
    if spec.lower() in BOTS:
        return BOTS[spec.lower()]
    # The last colon, because a Windows path has one of its own.
    file, _, name = (part.strip() for part in spec.rpartition(":"))
    if file and name.isidentifier():
        return _pick(_run(_find(file)), file, name)
    file = spec.rstrip(":")
    if file.lower().endswith(".py"):
        names = _defined_in(_run(_find(file)))
        example = "choose" if "choose" in names or not names else names[-1]
        raise StrategyError(f"Name the strategy in {file} too, as in {file}:{example}.")
    nearest = get_close_matches(spec.lower(), BOTS, n=1)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"Use {', '.join(BOTS)} or FILE.py:NAME."
    raise StrategyError(f"There is no bot called {spec!r}. {hint}")


def _find(file: str) -> Path:
    try:
        path = Path(file).expanduser()
        for candidate in (path, Path(f"{path}.py")):
            if candidate.is_file():
                return candidate.resolve()
    except (OSError, RuntimeError) as error:
        raise StrategyError(f"Cannot read {file}: {describe_exception(error)}") from None
    raise StrategyError(f"There is no file {file}.")


def _compile(path: Path) -> CodeType:
    try:
        source = path.read_bytes()
        # Python itself refuses UTF-16, which is what `>` writes in Windows PowerShell.
        utf_16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = source.decode("utf-16") if utf_16 else source
        return compile(text, str(path), "exec", dont_inherit=True)
    except OSError as error:
        raise StrategyError(f"Cannot read {path}: {error.strerror}.") from None
    except SyntaxError as error:
        place = f"{path}, line {error.lineno}" if error.lineno else path
        raise StrategyError(f"{place}: {type(error).__name__}: {error.msg}") from None
    except ValueError as error:
        raise StrategyError(f"{path} is not Python source: {error}.") from None


def _run(path: Path) -> ModuleType:
    code = _compile(path)
    # Dataclasses and pickle look the module up by name; this one cannot shadow a real module.
    module = ModuleType(f"soliracer_strategy_{sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    _import_from(path.parent)
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        frame = authors_frames(error, str(path))[-1]
        raise StrategyError(
            f"{frame.filename}, line {frame.lineno}: {describe_exception(error)}"
        ) from error
    return module


def _import_from(folder: Path) -> None:
    """Put `folder` first for imports, also where another strategy has a module of the same name."""
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    for other in _strategy_folders - {folder}:
        for name, module in list(sys.modules.items()):
            top = name.partition(".")[0]
            ours = PathFinder.find_spec(top, [str(folder)])
            if ours and str(getattr(module, "__file__", "")).startswith(str(other / top)):
                del sys.modules[name]
    _strategy_folders.add(folder)


def _defined_in(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]


def _pick(module: ModuleType, file: str, name: str) -> Strategy:
    if not hasattr(module, name):
        names = _defined_in(module)
        nearest = get_close_matches(name, names, n=1)
        hint = f"Did you mean {nearest[0]}?" if nearest else f"It has {', '.join(names) or 'none'}."
        raise StrategyError(f"{file} has no function or class called {name}. {hint}")
    strategy = getattr(module, name)
    if not callable(strategy):
        raise StrategyError(f"{name} in {file} is not a function or a class.")
    if inspect.isclass(strategy) and "__call__" not in dir(strategy):
        raise StrategyError(f"The class {name} in {file} needs a method __call__(self, board).")
    return cast("Strategy", strategy)
