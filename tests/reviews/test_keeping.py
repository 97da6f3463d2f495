"""Reviews and practice games under the operator's commands."""

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.copy import copy_site
from tests.reviews.losing import DEAL, given_up
from tests.support.club import KLONDIKE, Club
from tests.support.programs import SOLIRACER, run

PLAYED = KLONDIKE["moves"][:-5]
REVIEWED = "SELECT player FROM reviews"


async def test_a_backup_and_a_copy_keep_them_and_an_erase_removes_a_review(tmp_path, postgres):
    old, backup = Club(tmp_path / "site.db"), tmp_path / "backup.db"
    new = Club(postgres.new_database())
    try:
        await old.start()
        ada, bo = await old.players("Ada", "Bo")
        code = await given_up(ada, PLAYED)
        line = (await ada.patiently("review", race=code))["line"]
        await bo.patiently("review", race=await given_up(bo, PLAYED))
        practice = (await ada.ok("practise", **DEAL, moves=PLAYED))["race"]
        assert (await run(SOLIRACER, "backup", backup, "--db", old.db)).status == 0
        await copy_site(str(backup), new.db, SCHEMAS)

        await new.start()
        ada = await new.again(ada)
        assert (await ada.ok("review", race=code))["line"] == line
        assert (await ada.play(practice, line, len(PLAYED)))["status"] == "won"
        erase = await run(SOLIRACER, "players", "erase", ada.player, "--yes", "--db", new.db)
        assert erase.status == 0
        assert await new.server.site.db.fetch(tuple[str], REVIEWED) == [(bo.player,)]
    finally:
        await old.stop()
        await new.stop()
