"""A command run in the test's own process, which spares the start of another."""

from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from unittest.mock import patch

import pytest

from soliracer_server.cli.app import dispatch
from tests.support.programs import Result, environment


def run_here(*arguments, cwd="."):
    with (
        chdir(cwd),
        patch("sys.argv", ["soliracer", *map(str, arguments)]),
        patch.dict("os.environ", environment(), clear=True),
        redirect_stdout(StringIO()) as out,
        redirect_stderr(StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        dispatch()
    return Result(ended.value.code or 0, out.getvalue(), err.getvalue())
