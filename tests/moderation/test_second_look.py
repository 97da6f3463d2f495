from soliracer_server.moderation import moderators
from tests.leagues.running import play_today
from tests.leagues.test_second_look import HOME, PUBLIC, at, ranks, regulars
from tests.moderation.test_moderation import logged

__all__ = ["regulars"]


async def test_a_moderator_restores_a_rank_on_the_day_and_it_is_logged_once(club, regulars):
    ada, _, mod = regulars
    await moderators.appoint(club.server.site, mod.player)
    await play_today(await at(club, HOME, "Visitor"), PUBLIC, 1)
    code = await play_today(ada, PUBLIC, 4)
    assert ranks((await mod.ok("table", race=code))["standings"])["Ada"] == (None, True)
    for _ in range(2):
        await mod.ok("moderate", action="restore", player=ada.player, race=code)
    assert ranks((await mod.ok("table", race=code))["standings"])["Ada"] == (1, False)
    assert await logged(mod) == [("restore", code)]
