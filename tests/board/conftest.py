import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from tests.board.page import Page
from tests.support.needs import need


@pytest.fixture(scope="session")
def open_page():
    command = [need(shutil.which("node"), "Node.js"), Path(__file__).with_name("page.mjs")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:
        yield partial(Page, node)
