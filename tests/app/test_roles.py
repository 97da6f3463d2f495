"""Every request in every role. `tests/support/roles.py` says how to state a rule."""

import asyncio
from importlib import import_module
from inspect import isawaitable

import pytest
import pytest_asyncio

from soliracer_client.protocol.asyncapi import wire_name
from soliracer_client.protocol.catalogue import REPLY_TO
from tests.support.club import Club
from tests.support.manual import ROOT
from tests.support.receiver import Receiver
from tests.support.roles import ANYONE, Cast
from tests.support.wire import WAIT_S

RULES = {
    path.parent.name: import_module(f"tests.{path.parent.name}.roles").RULES
    for path in sorted((ROOT / "tests").glob("*/roles.py"))
    if path.parent.name != "support"
}


def test_every_request_has_a_stated_rule():
    stated = {rule.request for rules in RULES.values() for rule in rules}
    assert stated == set(map(wire_name, REPLY_TO))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def one_club(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("roles") / "site.db")
    async with Receiver() as club.receiver:
        await club.start(webhook_hosts=[club.receiver.host])
        yield club
        await club.stop()


async def outcome(cast, role, rule, scene):
    wire = getattr(cast, role)
    fields = {name: value for name, value in scene.items() if name != "link" or role == "spectator"}
    for name, value in rule.fields.items():
        made = value(cast, wire) if callable(value) else value
        fields[name] = await made if isawaitable(made) else made
    async with asyncio.timeout(WAIT_S):
        while (reply := await wire.ask(rule.request, **fields)).get("code") == "unavailable":
            await asyncio.sleep(0.1)
    return reply, fields


@pytest.mark.slow
@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("feature", RULES)
async def test_each_role_may_do_what_the_rules_say_and_no_more(one_club, feature):
    cast = Cast(one_club)
    await cast.assemble()
    wrong, scene, set_by = [], {}, None
    for rule in RULES[feature]:
        # The refused go first, since a refusal leaves the scene as it was.
        for role in [*sorted(ANYONE - rule.allowed), *sorted(rule.allowed)]:
            if set_by is not rule.scene:
                scene, set_by = await rule.scene(cast) if rule.scene else {}, rule.scene
            reply, fields = await outcome(cast, role, rule, scene if rule.scene else {})
            wanted = None if role in rule.allowed else rule.refusal
            if reply.get("code") != wanted:
                wrong.append(f"{rule.request} by {role}: {reply.get('message', 'allowed')}")
            if reply["type"] != "error" and not rule.keeps_scene:
                set_by = None
        banned = await one_club.connect()
        assert await banned.refused("hello", protocol=1, token=cast.before_ban.token) == "bad_token"
        if rule.request != "hello":
            assert await banned.refused(rule.request, **fields) == "not_allowed"
        await banned.close()
    assert not wrong, "\n".join(wrong)
