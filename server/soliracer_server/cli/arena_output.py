"""The arena's report as a table or as CSV, and its forfeits."""

from pathlib import Path

from rich.table import Column, Table

from soliracer_engine import Rules

from ..arena.records import file_name
from ..arena.results import BotResult, Difference, Interval, Report
from ..net.spreadsheet import csv_lines
from .console import err, out
from .rules import in_short

_SHOWN_FORFEITS = 10


def print_table(rules: Rules, report: Report) -> None:
    deals = f"{report.deals:,} deal{'s' * (report.deals != 1)}"
    out.print(f"{rules.title}, {deals} ({in_short(rules.options)})\n", soft_wrap=True)
    bots = _table(
        "Bot", f"Cards of {rules.winning_score}", "95% interval", "Won", "ms a move", "Forfeits"
    )
    for bot in report.bots:
        bots.add_row(
            bot.name,
            f"{bot.mean_score:.1f}",
            _span(bot.interval, ".1f"),
            f"{bot.win_rate:.1%}",
            f"{bot.ms_per_move:.2f}",
            str(len(bot.forfeits)),
        )
    out.print(bots)
    if not report.differences:
        return
    pairs = _table("On the same deals", "Cards", "95% interval", "Verdict")
    for pair in report.differences:
        name = f"{pair.bot} vs {pair.versus}"
        pairs.add_row(name, f"{pair.mean:+.1f}", _span(pair.interval, "+.1f"), _verdict(pair))
    out.print()
    out.print(pairs)


def print_gaps(report: Report, records: Path | None) -> None:
    """For each pair, the deals to look at first, with their records if those were kept."""
    for pair in report.differences:
        for loser, winner, gaps in (
            (pair.bot, pair.versus, pair.furthest_behind),
            (pair.versus, pair.bot, pair.furthest_ahead),
        ):
            if gaps:
                out.print(f"\n{loser} fell furthest behind {winner} on:", soft_wrap=True)
            for gap in gaps:
                file = f"  {records / file_name(gap.deal - 1, gap.seed)}" if records else ""
                out.print(f"{-gap.cards:>6}  {gap.seed!r}{file}", soft_wrap=True)


def as_csv(report: Report) -> bytes:
    """A row for each bot. Its difference is from the first bot."""
    first = report.bots[0].name
    from_first = {pair.bot: pair for pair in report.differences if pair.versus == first}
    rows = [_csv_row(report, bot, from_first.get(bot.name)) for bot in report.bots]
    return csv_lines([rows[0].keys(), *(row.values() for row in rows)])


def print_forfeits(bot: BotResult) -> None:
    """The first forfeit in full, and the next few in a line each."""
    for number, forfeit in enumerate(bot.forfeits[:_SHOWN_FORFEITS]):
        cause = forfeit.error.partition("\n")[0] if number else forfeit.error
        err.print(f"{bot.name} forfeits deal {forfeit.seed!r}: {cause}", soft_wrap=True)
    if (more := len(bot.forfeits) - _SHOWN_FORFEITS) > 0:
        err.print(f"{bot.name} forfeits {more:,} more; --json lists them all.", soft_wrap=True)


def _table(first: str, *figures: str) -> Table:
    columns = (Column(header, justify="right", no_wrap=True) for header in figures)
    return Table(Column(first, overflow="fold"), *columns, box=None, pad_edge=False)


def _span(interval: Interval | None, style: str) -> str:
    return f"{interval[0]:{style}} to {interval[1]:{style}}" if interval else "-"


def _verdict(pair: Difference) -> str:
    if pair.interval and pair.interval[0] > 0:
        return "better"
    if pair.interval and pair.interval[1] < 0:
        return "worse"
    return "unclear" if pair.better or pair.worse else "same scores"


def _csv_row(report: Report, bot: BotResult, pair: Difference | None) -> dict[str, object]:
    low, high = bot.interval or (None, None)
    difference_low, difference_high = (pair.interval if pair else None) or (None, None)
    return {
        "name": bot.name,
        "game": report.game,
        "deals": report.deals,
        "mean_score": bot.mean_score,
        "low": low,
        "high": high,
        "wins": bot.wins,
        "win_rate": bot.win_rate,
        "ms_per_move": bot.ms_per_move,
        "forfeits": len(bot.forfeits),
        "versus": pair and pair.versus,
        "difference": pair and pair.mean,
        "difference_low": difference_low,
        "difference_high": difference_high,
    }
