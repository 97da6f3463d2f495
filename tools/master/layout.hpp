// The cards that a player knows, as in bots/master/layout.py.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

using Mask = uint64_t;  // a set of cards; a card is 13 * suit + rank, with the Ace as rank 0
constexpr Mask SUIT = 0x1FFF, BLACK = 1 | 1ull << 39, RED = 1 << 13 | 1 << 26;
constexpr Mask ACES = BLACK | RED, KINGS = ACES << 12, DECK = ACES * SUIT;
constexpr int TALON = -1, FOUNDATION = -1;

inline Mask bit(int card) { return 1ull << card; }
inline int count(Mask cards) { return std::popcount(cards); }

struct Rules {
  int decks, piles;
  bool runs, shifts;
  int draw;
  bool whole_stock;

  // The cards that build on any of `bases`.
  Mask followers(Mask bases) const {
    if (!runs) return (bases & ~ACES) >> 1;
    Mask black = (bases | bases >> 39) & SUIT, red = (bases >> 13 | bases >> 26) & SUIT;
    return (black >> 1) * RED | (red >> 1) * BLACK;
  }
};

template <int MOST>
struct Cards {
  uint8_t size = 0, hidden = 0, cards[MOST];  // `size` counts only those face up
  const uint8_t* begin() const { return cards; }
  const uint8_t* end() const { return cards + size; }
  int operator[](int at) const { return cards[at]; }
  int top() const { return cards[size - 1]; }
  bool empty() const { return !size && !hidden; }
  void push(int card) { cards[size++] = card; }
  int pop() { return cards[--size]; }
};
using Pile = Cards<18>;
using Talon = Cards<126>;

struct Layout {
  std::array<Pile, 12> tableau = {};
  Talon talon;
  int drawn = 0, score = 0;
  Mask home[3] = {};  // the cards of which a first, a second and a third copy have been scored

  int copies_home(int card) const {
    return (home[0] >> card & 1) + (home[1] >> card & 1) + (home[2] >> card & 1);
  }

  Mask scorable(const Rules& rules) const {
    Mask cards = 0;
    for (int copy = 0; copy < rules.decks; copy++) cards |= (home[copy] << 1 | ACES) & ~home[copy];
    return cards & DECK;
  }

  int spaces(const Rules& rules) const {
    return std::count_if(&tableau[0], &tableau[0] + rules.piles, [](auto& pile) { return pile.empty(); });
  }

  // Calls `visit` with each place in the talon whose card can be played.
  void each_in_reach(const Rules& rules, auto visit) const {
    int last = talon.size - 1, draw = rules.draw;
    if (rules.whole_stock) {
      if (drawn % draw) for (int at = drawn - 1; at < last; at += draw) visit(at);
      for (int at = draw - 1; at < last; at += draw) visit(at);
    }
    if (last >= 0) visit(last);
  }

  // Moves the cards from place `at` of `source` to `target`, and says whether one would turn up.
  bool move(const Rules& rules, int source, int at, int target) {
    auto put = [&](int card) {
      if (target != FOUNDATION) return tableau[target].push(card);
      home[copies_home(card)] |= bit(card), score++;
    };
    if (source == TALON) {
      put(talon[at]);
      std::copy(talon.cards + at + 1, talon.cards + talon.size, talon.cards + at);
      talon.size--, drawn = at;
      return false;
    }
    std::for_each(tableau[source].begin() + at, tableau[source].end(), put);
    tableau[source].size = at;
    for (; rules.shifts && tableau[source].empty() && source + 1 < rules.piles && !tableau[source + 1].empty(); source++) {
      tableau[source] = tableau[source + 1];
      tableau[source].hidden = tableau[source + 1].size = 0;
    }
    return !tableau[source].size && tableau[source].hidden;
  }
};
