"""From what a user types, a built-in bot's name or ``file.py:name``, to a strategy."""

import inspect
import re
import sys
from contextlib import suppress
from difflib import get_close_matches
from hashlib import sha256
from importlib import import_module
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import CodeType, ModuleType
from typing import cast

from soliracer_engine.bots import BOTS

from .blame import StrategyError, authors_frames, describe_exception
from .strategy import Strategy

_strategy_folders: set[Path] = set()


def load_strategy(spec: str) -> Strategy:
    """The built-in bot called `spec`, or for ``file.py:name`` that function or class.

    The file is run afresh by each call, and may import the files beside it, and its package.
    Raises `StrategyError`.
    """
    spec = spec.strip()
    if spec.lower() in BOTS:
        return BOTS[spec.lower()]
    # The last colon, because a Windows path has one of its own.
    file, _, name = (part.strip() for part in spec.rpartition(":"))
    if file and name.isidentifier() and not file.endswith(":"):
        return _pick(_run(_find(file)), file, name)
    raise StrategyError(_advice(spec))


def _advice(spec: str) -> str:
    """What to write in place of `spec`, which is neither a built-in bot nor ``file.py:name``."""
    file = spec.rstrip(":")
    if file.lower().endswith(".py"):
        names = _defined_in(_run(_find(file)))
        example = "choose" if "choose" in names or not names else names[-1]
        return f"Name the strategy in {file} too, as in {file}:{example}."
    # As other tools spell it: my_bot, my_bot.choose, my_bot.py::choose or my_bot.py:choose().
    if other := re.fullmatch(r"(.+?)(?:\.py)?(?:[.:]+(\w+)(?:\(.*\))?)?", spec):
        with suppress(StrategyError):
            _find(file := f"{other[1]}.py")
            return f"There is no bot called {spec!r}. Did you mean {file}:{other[2] or 'choose'}?"
    nearest = get_close_matches(spec.lower(), BOTS, n=1)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"Use {', '.join(BOTS)} or FILE.py:NAME."
    if len(spec.split()) > 1:
        hint = "Put commas between bots, and write your own as FILE.py:NAME."
    return f"There is no bot called {spec!r}. {hint}"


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
        if b"\0" in source:  # As in the UTF-16 that `>` writes in Windows PowerShell.
            raise StrategyError(f"{path} is not Python source: save it as UTF-8 text.")
        return compile(source, str(path), "exec", dont_inherit=True)
    except OSError as error:
        raise StrategyError(f"Cannot read {path}: {error.strerror}.") from None
    except SyntaxError as error:
        place = f"{path}, line {error.lineno}" if error.lineno else path
        raise StrategyError(f"{place}: {type(error).__name__}: {error.msg}") from None


def _run(path: Path) -> ModuleType:
    code = _compile(path)
    root = next(folder for folder in path.parents if not _is_package(folder))
    for folder in dict.fromkeys((root, path.parent)):
        _import_from(folder)
    name = _module_name(path, root)
    spec = spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec
    module = module_from_spec(spec)
    # The command's flags are not the file's, which may read its own with argparse.
    arguments, sys.argv = sys.argv, [str(path)]
    try:
        if package := name.rpartition(".")[0]:
            import_module(package)
        sys.modules[name] = module
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        frames = authors_frames(error, str(path))
        place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else path
        raise StrategyError(f"{place}: {describe_exception(error)}") from error
    finally:
        sys.argv = arguments
    return module


def _is_package(folder: Path) -> bool:
    return folder.name.isidentifier() and (folder / "__init__.py").is_file()


def _module_name(path: Path, root: Path) -> str:
    """The name by which pickle and multiprocessing find the file, unless another module has it."""
    top, *rest = path.relative_to(root).with_suffix("").parts
    holder = sys.modules.get(top)
    if (
        all(part.isidentifier() for part in (top, *rest))
        and top not in sys.stdlib_module_names
        and (holder is None or _comes_from(holder, root / top))
    ):
        return ".".join((top, *rest)).removesuffix(".__init__")
    return f"soliracer_strategy_{sha256(bytes(path)).hexdigest()[:12]}"


def _comes_from(module: ModuleType, stem: Path) -> bool:
    return str(getattr(module, "__file__", "")).startswith(str(stem))


def _import_from(folder: Path) -> None:
    """Put `folder` first for imports, also where another strategy has a module of the same name."""
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    for other in _strategy_folders - {folder}:
        for name, module in list(sys.modules.items()):
            top = name.partition(".")[0]
            ours = PathFinder.find_spec(top, [str(folder)])
            if ours and _comes_from(module, other / top):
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
