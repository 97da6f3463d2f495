"""The judge for the games in which runs move, and build in alternate colours.

A `covering` card lies directly on a face-down one. An `open` pile has no face-down card.
"""

from collections.abc import Sequence
from functools import cache

from .judge import HEIGHT, Judge
from .layout import ACES, HIDDEN, KINGS, Layout, followers_in_other_colour, set_of


class RunsJudge(Judge):
    """Turn cards up, and leave a place to go for those that cover others or are still unseen."""

    followers = staticmethod(followers_in_other_colour)

    def _assess_cards(self) -> None:
        w, start, followers = self._weights, self.start, followers_in_other_colour
        self._set_of = cache(set_of)
        covering = set_of(pile[pile.count(HIDDEN)] for pile in start.tableau if HIDDEN in pile)
        links = set_of(card for card in start.talon if followers(1 << card) & covering)
        self._on_top: list[float] = []
        for card, height in enumerate(HEIGHT):
            rank, takes = card % 13, followers(1 << card)
            self.in_talon.append(
                w["talon_card"]
                + w["talon_height"] * height
                + w["talon_middle"] * height * height
                + w["talon_king"] * (rank == 12)
                + w["talon_ace"] * (rank == 0)
            )
            if takes & covering:
                self._on_top.append(w["top_takes_covering"])
            else:
                self._on_top.append(w["top_takes_link"] if takes & links else 0)
            home = (
                w["home_card"]
                + w["home_height"] * height
                + w["home_lowest"] * (rank < 2)
                + w["home_before_covering"] * (rank < 12 and covering >> card + 1 & 1)
            )
            self.at_home.append([home + w["home_copy"] * copy for copy in range(self.rules.decks)])

    def pile_cost(self, pile: bytes) -> float:
        w = self._weights
        if not pile:
            return w["space"]
        hidden = pile.count(HIDDEN, 0, -1)
        cost = hidden * (w["face_down"] + w["depth"] * hidden)
        if pile[-1] == HIDDEN:
            return cost + w["turning"] + w["turning_last"] * (not hidden)
        base, run = pile[hidden], len(pile) - hidden
        cost += self._on_top[pile[-1]]
        if hidden:
            return (
                cost
                + w["covered_king"] * (base % 13 == 12)
                + w["covered_height"] * HEIGHT[base]
                + w["covered_run"] * run
                + w["covered_alone"] * (run == 1)
                + w["covered_run_depth"] * run * hidden
            )
        if base % 13 == 12:
            return cost + w["king_pile"]
        return cost + w["open_pile"] + w["open_height"] * HEIGHT[base] + w["open_run"] * run

    def prospects(
        self, layout: Layout, places: Sequence[int], tops: int, scorable: int, spaces: int
    ) -> float:
        w, followers, unseen = self._weights, followers_in_other_colour, self._unseen_cards
        covering = open_bases = shown = 0
        for pile in layout.tableau:
            if cards := self._set_of(pile):
                shown |= cards
                if hidden := pile.count(HIDDEN):
                    covering |= 1 << pile[hidden]
                else:
                    open_bases |= 1 << pile[0]
        talon, in_reach = self._set_of(layout.talon), set_of([layout.talon[at] for at in places])

        room = KINGS if spaces else 0
        fits = fits_later = followers(tops) | room
        for _ in range(2):
            fits_later |= followers(in_reach & fits_later)
        scores_next = (scorable & (in_reach | tops)) << 1 & ~ACES
        ready = (in_reach & (fits | scorable)).bit_count()
        on_reach, on_talon, on_unseen = followers(in_reach), followers(talon), followers(unseen)
        stranded = ~(fits | on_talon | on_unseen | scorable | KINGS)
        return (
            w["unseen_fits"] * (unseen & fits).bit_count()
            + w["unseen_fits_later"] * (unseen & fits_later).bit_count()
            + w["unseen_scores"] * (unseen & scorable).bit_count()
            + w["unseen_scores_next"] * (unseen & scores_next).bit_count()
            + w["unseen_on_reach"] * (unseen & on_reach).bit_count()
            + w["unseen_stranded"] * (unseen & stranded).bit_count()
            + w["covering_fits_later"] * (covering & fits_later).bit_count()
            + w["covering_on_reach"] * (covering & on_reach).bit_count()
            + w["covering_on_talon"] * (covering & on_talon).bit_count()
            + w["covering_on_unseen"] * (covering & on_unseen).bit_count()
            + w["covering_stranded"] * (covering & stranded).bit_count()
            + w["open_fits_later"] * (open_bases & fits_later).bit_count()
            + w["talon_stranded"] * (talon & stranded).bit_count()
            + w["talon_fits"] * (talon & fits).bit_count()
            + w["talon_scores"] * (talon & scorable).bit_count()
            + w["shown_scores"] * (shown & scorable).bit_count()
            + w["top_scores"] * (tops & scorable).bit_count()
            + w["different_tops"] * tops.bit_count()
            + w["ready"] * ready
            + w["one_ready"] * (ready > 0)
            + w["two_ready"] * (ready > 1)
            + w["in_reach"] * in_reach.bit_count()
            + w["whole_draws"] * (len(layout.talon) % self.rules.options.draw == 0)
            + w["first_space"] * (spaces > 0)
            + w["space_for_unseen"] * (room & unseen).bit_count()
            + w["space_for_talon"] * (room & talon).bit_count()
        )
