"""Which server the page stays with when its race's home is in trouble."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import need

HOME, OTHER = "/ws?race=CODE", "/ws"


def outcome(**conditions):
    script = Path(__file__).with_name("cluster.mjs")
    command = [need(shutil.which("node"), "Node.js"), script, json.dumps(conditions)]
    return json.loads(subprocess.check_output(command))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("conditions", "server"),
    [
        ({"trouble": "home"}, OTHER),
        ({"trouble": "home", "refusalMs": 3000}, OTHER),
        ({"trouble": "twice"}, OTHER),
        ({"trouble": "outage"}, HOME),
        ({"trouble": "dropped, none"}, HOME),
        ({"trouble": "dropped, home"}, OTHER),
    ],
    ids=str,
)
def test_it_leaves_only_a_home_that_alone_has_lost_the_database(conditions, server):
    assert outcome(**conditions) == {
        "answeredBy": [server, server],
        "open": [server],
        "sentTwice": False,
    }


def test_it_waits_for_a_server_that_is_the_only_one():
    assert outcome(trouble="home", clustered=False)["open"] == [HOME]
