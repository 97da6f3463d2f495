import pytest

from soliracer_client import ClientError
from soliracer_client.address import Address, parse_address

HOME = "http://127.0.0.1:8765"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("ws://127.0.0.1:8765/ws", Address(HOME)),
        (" HTTP://127.0.0.1:8765/ \n", Address(HOME)),
        ("127.0.0.1:8765", Address(HOME)),
        ("[::1]:8765/leagues", Address("http://[::1]:8765")),
        ("wss://Cards.Example:443/ws/", Address("https://cards.example")),
        (
            "https://cards.example/play/r/BCD234?x=1",
            Address("https://cards.example/play", "BCD234"),
        ),
        (f"{HOME}/l/office#invite=k3y", Address(HOME, league="office", invite="k3y")),
    ],
)
def test_an_address_is_read_in_every_form_that_people_have_it(text, address):
    assert parse_address(text) == address


def test_the_socket_is_as_secure_as_the_page():
    assert parse_address("https://cards.example/play").ws_url == "wss://cards.example/play/ws"
    assert parse_address("localhost:1").ws_url == "ws://localhost:1/ws"


@pytest.mark.parametrize(
    "text", ["", "ftp://host", "http://", "host:port", "host:70000", "two words", "[::1", "a..b"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ClientError, match="is not a server's address"):
        parse_address(text)


def test_only_this_machine_is_loopback():
    assert all(parse_address(host).is_loopback for host in ("localhost", "127.0.0.2", "[::1]"))
    assert not parse_address("localhost.example").is_loopback


def test_every_spelling_of_a_race_has_one_socket_address():
    address = parse_address("https://club.example/cards/r/bcd-fgh.")
    assert address.ws_url_for(address.race) == "wss://club.example/cards/ws?race=BCDFGH"
    assert address.ws_url_for(None) == "wss://club.example/cards/ws"
