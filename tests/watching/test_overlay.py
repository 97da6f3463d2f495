from tests.support.wire import get_json, http_get

CORS = "Access-Control-Allow-Origin"


async def test_only_the_overlay_may_be_framed_and_only_public_results_read_from_elsewhere(club):
    [host], url = await club.players("Host"), club.server.url
    race = await club.race(host)
    for path, framed in ((f"/overlay/r/{race}", True), (f"/r/{race}", False), ("/", False)):
        status, headers, _ = await http_get(url + path)
        assert status == 200
        assert ("frame-ancestors" not in headers["Content-Security-Policy"]) == framed
    for name in ("overlay", "table.json", "table.csv"):
        assert (await http_get(f"{url}/api/races/{race}/{name}"))[1][CORS] == "*"
    shown = await get_json(f"{url}/api/races/{race}/overlay")
    assert [row["name"] for row in shown["race"]["standings"]] == ["Host"]

    league = await host.ok("create_league", name="Office")
    terms = {"name": "Friday", "starts_at": club.now + 600_000, "league": league["league"]}
    cup = (await host.ok("create_cup", **terms))["cup"]
    for query, wanted in (("", 403), (f"?link={league['view_link']}", 200)):
        for name in ("overlay", "table.json"):
            status, headers, _ = await http_get(f"{url}/api/cups/{cup}/{name}{query}")
            assert (status, headers[CORS]) == (wanted, None)
