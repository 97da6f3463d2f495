"""Every refusal can be collected from the source, and so translated from its reason."""

import ast
import re
from collections import defaultdict
from functools import cache
from string import Formatter

import pytest

from soliracer_server.core.refusal import Refusal
from tests.core.source import FOLDERS, nodes_in


@cache
def refusals():
    return [
        (folder, place, node)
        for folder in FOLDERS
        for place, node in nodes_in(folder)
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Refusal"
        # Its reason and its sentence are both made from what is counted.
        if not place.startswith("core/throttle.py")
    ]


def literals(call):
    """The reason and the sentence."""
    return [arg.value for arg in call.args[1:] if isinstance(arg, ast.Constant)]


def fault_of(call, places_of):
    if len(literals(call)) != 2:
        return "the reason and the sentence must be literals"
    reason, sentence = literals(call)
    named = {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}
    given = {keyword.arg for keyword in call.keywords} - {"retry_after_ms"}
    if not re.fullmatch("[a-z]+(_[a-z0-9]+)*", reason):
        return f"{reason} is not in snake case"
    if not named <= given:
        return f"the sentence needs {named - given}"
    if len(places_of[reason]) > 1:
        return f"{reason} is written more than once: {places_of[reason]}"
    return None


@pytest.mark.slow
@pytest.mark.parametrize("folder", FOLDERS)
def test_each_reason_has_one_sentence_written_once(folder):
    places_of = defaultdict(list)
    for _, place, call in refusals():
        if len(literals(call)) == 2:
            places_of[literals(call)[0]].append(place)
    own = [(place, call) for where, place, call in refusals() if where == folder]
    faults = [f"{place}: {fault}" for place, call in own if (fault := fault_of(call, places_of))]
    assert not faults, "\n".join(faults)


def test_what_a_user_typed_stays_text():
    error = Refusal("full", "why", "No {code}: {some}.", code="{some.x}", some=["a", "b"]).error
    assert (error.code, error.reason, error.message) == ("full", "why", "No {some.x}: a, b.")
    assert error.details == {"code": "{some.x}", "some": ["a", "b"]}
