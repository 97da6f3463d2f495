import pytest

from tests.app.test_operator import succeeds
from tests.support.process import ServerProcess
from tests.support.wire import Wire


@pytest.mark.slow
async def test_kill_9_loses_no_line_report_or_action_and_a_resent_line_is_said_once(db):
    with ServerProcess(db, "--no-rate-limits") as process:
        mod, troll = [await Wire.open(process.ws_url, name) for name in ("Mo", "Rude")]
        await succeeds("players", "promote", mod.player, "--db", db)
        race = (await mod.ok("create"))["race"]
        await troll.ok("say", race=race, text="Boo")
        await mod.ok("report", player=troll.player, line=(await mod.event("said"))["line"])
        await mod.ok("moderate", action="mute", player=troll.player)
        texts = [f"Line {number}" for number in range(20)]
        asked = [await mod.send("say", race=race, text=text, key=text) for text in texts]
        await mod.reply_to(asked[4])
        process.kill()
        process.start()

        mod, troll = [await Wire.open(process.ws_url, token=each.token) for each in (mod, troll)]

        async def kept():
            return [line["text"] for line in (await mod.ok("chat", race=race))["lines"]]

        assert (await kept())[:6] == ["Boo", *texts[:5]]
        for text in texts:
            await mod.ok("say", race=race, text=text, key=text)
        assert await kept() == ["Boo", *texts]
        assert [each["quote"] for each in (await mod.ok("reports"))["reports"]] == ["Boo"]
        assert [each["action"] for each in (await mod.ok("moderation_log"))["actions"]] == ["mute"]
        assert await troll.refused("say", race=race, text="Boo") == "not_allowed"
        for wire in (mod, troll):
            await wire.close()
