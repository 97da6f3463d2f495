"""Deal books: public seeds for practice and for comparing bots, under the default house rules."""

from .book import GRADES, WinnableDeal, unfiltered, winnable

__all__ = ["GRADES", "WinnableDeal", "unfiltered", "winnable"]
