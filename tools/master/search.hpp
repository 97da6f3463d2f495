// The best-first search of bots/master/search.py.
#pragma once
#include <utility>

#include "judges.hpp"

inline uint64_t mix(uint64_t key, uint64_t more) {
  key = (key ^ (more + 1)) * 0x9E3779B97F4A7C15;
  return key ^ key >> 29;
}

struct Line {
  Layout layout;
  int before;
  float paid;
  bool turns_up;  // in this step or an earlier one
  float costs[12];
  uint32_t keys[12];

  void assess_pile(int i, const auto& judge) {
    costs[i] = judge.pile_cost(layout.tableau[i]);
    uint64_t key = layout.tableau[i].hidden + 16 * judge.rules.shifts * i;
    for (int card : layout.tableau[i]) key = key * 1000003 + card + 1;
    keys[i] = mix(key, 0) >> 16;
  }
};

class Search {
  struct Step {
    float guess;
    int before;
    int8_t source, at, target;
    bool operator<(const Step& other) const { return guess > other.guess; }
  };
  std::vector<Step> frontier;
  // A slot is overwritten when two keys meet in it, which at worst searches a layout twice.
  std::vector<uint64_t> seen = std::vector<uint64_t>(1 << 14);
  uint64_t searches = 0;

  bool is_new(const Rules& rules, const Line& line) {
    const Layout& layout = line.layout;
    uint64_t key = mix(searches, layout.talon.size * 128 + (layout.drawn % rules.draw ? layout.drawn : 0));
    if (rules.whole_stock) key = mix(mix(mix(key, layout.home[0]), layout.home[1]), layout.home[2]);
    for (int i = 0; i < rules.piles; i++) key += line.keys[i];
    return std::exchange(seen[key % seen.size()], key) != key;
  }

  // Adds the steps that can follow the last line, and returns that line's cost.
  float expand(const auto& judge) {
    const Rules& rules = judge.rules;
    const float* now = judge.now;
    const Layout& layout = lines.back().layout;
    Mask tops = 0, scorable = layout.scorable(rules), takes[12];
    const float* costs = lines.back().costs;
    float cost = lines.back().paid;
    int spaces = 0, space = -1;
    for (int i = rules.piles; i--;) {
      const Pile& pile = layout.tableau[i];
      cost += costs[i];
      takes[i] = pile.size ? rules.followers(bit(pile.top())) : 0;
      if (pile.size) tops |= bit(pile.top());
      if (pile.empty()) spaces++, space = i;
    }
    cost += judge.prospects(layout, tops, scorable, spaces);
    Mask fits = rules.followers(tops), fills = !spaces ? 0 : rules.runs ? KINGS : DECK;

    auto offer = [&](int source, int at, const uint8_t* cards, int size, bool to_space) {
      int card = *cards;
      float lifted = cost + W(step);
      if (source == TALON) lifted -= judge.in_talon[card];
      else {
        Pile rest = layout.tableau[source];
        rest.size = at, lifted += judge.pile_cost(rest) - costs[source];
      }
      auto add = [&](int target, float guess) {
        frontier.push_back({guess, int(lines.size()) - 1, int8_t(source), int8_t(at), int8_t(target)});
        std::push_heap(frontier.begin(), frontier.end());
      };
      auto build = [&](int target) {
        Pile taller = layout.tableau[target];
        for (int i = 0; i < size; i++) taller.push(cards[i]);
        add(target, lifted + judge.pile_cost(taller) - costs[target]);
      };
      if (size == 1 && scorable >> card & 1) add(FOUNDATION, lifted + judge.at_home[card][layout.copies_home(card)]);
      if (fits >> card & 1 && !(rules.runs && source != TALON && at && !(scorable >> cards[-1] & 1)))
        for (int target = 0; target < rules.piles; target++) if (takes[target] >> card & 1) build(target);
      if (to_space && fills >> card & 1) build(space);
    };
    for (int i = 0; i < rules.piles; i++) {
      const Pile& pile = layout.tableau[i];
      for (int size = 1, at = pile.size - 1; at >= 0; size++, at--) {
        if (size > 1 && !rules.runs && (size > 1 << spaces || !(rules.followers(bit(pile[at])) >> pile[at + 1] & 1))) break;
        if (rules.runs && at && !(scorable >> pile[at - 1] & 1) && !(size == 1 && scorable >> pile[at] & 1)) continue;
        if ((fits | scorable | fills) >> pile[at] & 1) offer(i, at, pile.cards + at, size, (rules.runs || 2 * size <= 1 << spaces) && (at || pile.hidden));
      }
    }
    layout.each_in_reach(rules, [&](int at) {
      if ((fits | scorable | fills) >> layout.talon[at] & 1) offer(TALON, at, layout.talon.cards + at, 1, true);
    });
    return cost;
  }

 public:
  std::vector<Line> lines;

  // The index of the cheapest line. If it `must_progress`, -1 when none does.
  int run(const Layout& start, const auto& judge, int steps, bool must_progress) {
    const Rules& rules = judge.rules;
    const float* now = judge.now;
    searches++, frontier.clear();
    lines.assign(1, {start, -1, 0, false});
    for (int i = 0; i < rules.piles; i++) lines[0].assess_pile(i, judge);
    is_new(rules, lines[0]);
    float least = expand(judge);
    int best = must_progress ? -1 : 0;
    while (!frontier.empty() && int(lines.size()) < steps) {
      std::pop_heap(frontier.begin(), frontier.end());
      Step step = frontier.back();
      frontier.pop_back();
      Line& line = lines.emplace_back(lines[step.before]);
      Layout& layout = line.layout;
      int card = step.source == TALON ? layout.talon[step.at] : layout.tableau[step.source][step.at];
      line.before = step.before, line.paid += W(step);
      if (step.source == TALON) line.paid -= judge.in_talon[card];
      if (step.target == FOUNDATION) line.paid += judge.at_home[card][layout.copies_home(card)];
      line.turns_up |= layout.move(rules, step.source, step.at, step.target);
      for (int i = 0; i < rules.piles; i++)
        if (i == step.source || i == step.target || rules.shifts) line.assess_pile(i, judge);
      if (!is_new(rules, line)) { lines.pop_back(); continue; }
      if (layout.score == 52 * rules.decks) return lines.size() - 1;
      float cost = expand(judge);
      bool progress = line.turns_up || layout.score > start.score || layout.talon.size < start.talon.size;
      if ((best < 0 || cost < least) && (progress || !must_progress)) best = lines.size() - 1, least = cost;
    }
    return best;
  }
};
