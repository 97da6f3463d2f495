"""A league and its members, as one player may see them."""

from soliracer_client.protocol import replies

from ..core.site import Site
from ..races.store.rows import RaceRow
from . import calendar, moved_entries
from . import store as leagues
from .dailies import today_in
from .rows import LeagueRow

VOIDED_DAYS_TOLD = 31


def _todays_daily(race: RaceRow, days: list[moved_entries.Day]) -> replies.TodaysDaily:
    return replies.TodaysDaily(
        race=race.code,
        game=race.game,
        options=race.options,
        time_limit_s=race.time_limit_s,
        tiebreak=race.tiebreak,
        blind=race.blind,
        played_as=next((each.played_as for each in days if each.day == race.day), None),
    )


async def league_message(site: Site, league: LeagueRow, player: str) -> replies.League:
    db = site.db
    today = await today_in(db, league, site.now())
    membership = None if league.public else await leagues.membership(db, league.id, player)
    organisers = [] if league.public else await leagues.organisers(db, league.id)
    organising = player in organisers
    days = await moved_entries.days(db, league.id, player)
    streak, best_streak = calendar.streaks(
        [(each.day, each.played_as is not None and not each.voided) for each in days],
        today.day,
        gaps_break=not league.public,
    )
    return replies.League(
        league=league.id,
        name=league.name_under(today.terms),
        game=league.game,
        options=league.options,
        time_limit_s=league.time_limit_s,
        tiebreak=league.tiebreak,
        time_zone=league.time_zone,
        public=league.public,
        approval=league.approval,
        blind=league.blind,
        best_days=league.best_days,
        organiser=league.organiser,
        ended=league.ended_at is not None,
        today=today.day.isoformat(),
        next_day_at=today.ends_at,
        membership=membership,
        invite_link=league.invite_link if organising else None,
        view_link=league.view_link if membership == "member" else None,
        streak=streak,
        best_streak=best_streak,
        organisers=organisers,
        waiting=await leagues.count_pending(db, league.id) if organising else 0,
        voided=[each.day for each in days[-VOIDED_DAYS_TOLD:] if each.voided],
        tournament=_todays_daily(today.race, days) if today.race else None,
    )


async def members_message(site: Site, league: LeagueRow, player: str) -> replies.Members:
    members = await leagues.members(site.db, league.id)
    organising = any(member.organises and member.player == player for member in members)
    return replies.Members(
        league=league.id,
        members=[
            replies.Member(
                player=member.player,
                name=member.name,
                bot=member.bot,
                membership=member.membership,
                why_out=member.why_out,
                banned=organising and member.banned,
            )
            for member in members
            if member.membership == "member" or organising
        ],
    )
