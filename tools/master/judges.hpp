// What a layout costs. The judges in bots/master/ say the same, and explain it.
#pragma once
#include "layout.hpp"
#include "weights.hpp"

struct Judge {
  const Rules& rules;
  float now[256] = {}, in_talon[52], at_home[52][3];
  const int* unseen;
  Mask unseen_once = 0, unseen_twice = 0;

  Judge(const Rules& rules, const Weights& weights, const int* unseen, float early) : rules(rules), unseen(unseen) {
    for (auto& weight : weights) now[weight.slot] = weight.late + early * (weight.early - weight.late);
    for (int card = 0; card < 52; card++)
      unseen_once |= Mask(unseen[card] > 0) << card, unseen_twice |= Mask(unseen[card] > 1) << card;
  }
};

struct SingleCardsJudge : Judge {
  float urgency[52], awkward[52], on_top[52], at_bottom[52], lone_run[52], waste[128] = {};
  Mask shown_cards = 0, near_waste_top[128] = {};

  SingleCardsJudge(const Rules& rules, const Weights& weights, const int* unseen, float early, const Layout& start)
      : Judge(rules, weights, unseen, early) {
    int in_tableau[53] = {}, in_waste[53] = {};
    float near_top[52] = {}, freedom[53] = {}, nearness = 1;
    for (auto& pile : start.tableau) {
      float free = 1;
      for (int at = pile.size; at--;) {
        int card = pile[at];
        in_tableau[card]++, shown_cards |= bit(card), freedom[card] = std::max(freedom[card], free);
        if (at && (card + 1 != pile[at - 1] || card % 13 == 12)) free /= 2;
      }
    }
    for (int at = start.talon.size; at--; nearness *= 0.8f) in_waste[start.talon[at]]++, near_top[start.talon[at]] += nearness;
    float reach = 0;
    for (int card = 0, left_below = 0, nearest = 0, farthest = 0; card < 52; card++) {
      int rank = card % 13, shown = in_tableau[card] + in_waste[card], left = shown + unseen[card];
      bool king = rank == 12;
      if (!rank) reach = left_below = nearest = 0, farthest = -1;
      if (left > left_below) nearest = rank;
      if (left && farthest < 0) farthest = rank;
      reach += left - left_below, left_below = left;
      float height = (rank - 6) / 6.f, low = 1 - rank / 12.f;
      float gap = (rank - nearest) / 6.f, lag = left ? (rank - farthest) / 6.f : 0;
      float soon = reach / std::max(1.f, shown + W(unseen_twin) * unseen[card]);
      urgency[card] = W(urgent_soon) * soon + W(urgent_low) * low + W(urgent_lowest) * low * low * low +
                      W(urgent_only_copy) * (in_tableau[card] == 1) + W(urgent_unseen_twins) * unseen[card] +
                      W(urgent_gap) * gap + W(urgent_lag) * lag + W(urgent_waste_twins) * in_waste[card];
      int bases = king ? 0 : in_tableau[card + 1] > 0, unseen_bases = king ? 0 : unseen[card + 1];
      float free_base = king ? 0 : freedom[card + 1];
      awkward[card] = 1 + W(awkward_height) * height + W(awkward_king) * king + W(awkward_soon) * soon +
                      W(awkward_base_shown) * bases + W(awkward_bases_unseen) * unseen_bases +
                      W(awkward_gap) * gap + W(awkward_base_free) * free_base;
      in_talon[card] = W(waste_card) + W(waste_height) * height + W(waste_middle) * height * height + W(waste_king) * king +
                       W(waste_soon) * soon + W(waste_base_shown) * bases + W(waste_bases_unseen) * unseen_bases +
                       W(waste_unseen_twins) * unseen[card] + W(waste_twins) * (in_waste[card] - 1) +
                       W(waste_shown_twins) * in_tableau[card] + W(waste_bases_in_waste) * (king ? 0 : in_waste[card + 1]) +
                       W(waste_gap) * gap + W(waste_lag) * lag + W(waste_twin_free) * freedom[card];
      at_bottom[card] = W(bottom_height) * height + W(bottom_king) * king;
      lone_run[card] = W(run) + W(run_height) * height + W(run_king) * king + W(run_soon) * soon +
                       W(run_base_shown) * bases + W(run_bases_unseen) * unseen_bases + W(run_gap) * gap + W(run_base_free) * free_base;
      on_top[card] = W(top_height) * height + W(top_soon) * soon + W(top_gap) * gap;
      float home = W(home_height) * height + W(home_lag) * lag + W(home_shown_twins) * in_tableau[card] + W(home_waste_twins) * in_waste[card];
      if (rank) {
        on_top[card] += W(top_followers_unseen) * unseen[card - 1] + W(top_followers_in_waste) * near_top[card - 1] +
                        W(top_followers_shown) * in_tableau[card - 1];
        home += W(home_followers_unseen) * unseen[card - 1] + W(home_followers_in_waste) * in_waste[card - 1] +
                W(home_followers_shown) * in_tableau[card - 1];
        in_talon[card] += W(waste_followers_unseen) * unseen[card - 1] + W(waste_followers_in_waste) * in_waste[card - 1];
      }
      for (int copy = 0; copy < 3; copy++)
        at_home[card][copy] = home + W(home_first) * (copy == 0) + W(home_last) * (copy == rules.decks - 1);
      reach *= in_tableau[card] ? W(reach_past_tableau) + W(reach_past_free) * freedom[card] : in_waste[card] ? W(reach_past_waste) : W(reach_past_stock);
    }
    float order = 0, near = 0;
    for (int at = 0; at < start.talon.size; at++) {
      int card = start.talon[at];
      if (at && card / 13 == start.talon[at - 1] / 13) {
        if (card + 1 == start.talon[at - 1]) order += W(waste_descending);
        if (card - 1 == start.talon[at - 1]) order += W(waste_ascending);
      }
      if (near_waste_top[at] & (bit(card) - bit(card - card % 13))) order += W(waste_over_own_suit);
      for (int below = std::max(0, at - 3); below <= at; below++) near_waste_top[at + 1] |= bit(start.talon[below]);
      order += W(waste_covers) * near * awkward[card];
      near = near * W(waste_nearness) + urgency[card];
      waste[at + 1] = order + W(waste_near_top) * near + W(waste_length) * (at + 1) * (at + 1) / 100;
    }
  }

  float pile_cost(const Pile& pile) const {
    if (!pile.size) return W(space);
    float cost = W(tableau_card) * pile.size + at_bottom[pile[0]] + on_top[pile.top()], buried = 0, in_run = urgency[pile[0]];
    int breaks = 0;
    Mask beneath = bit(pile[0]);
    for (int at = 1; at < pile.size; at++) {
      int card = pile[at], rank = card % 13;
      if (card + 1 == pile[at - 1] && rank != 12) {
        cost += W(in_sequence) + W(sequence_over_break) * (breaks > 0) + W(under_sequence) * buried + W(within_sequence) * in_run;
      } else {
        cost += awkward[card] * (W(break) + W(under_break) * buried + W(just_under_break) * in_run);
        cost += W(break_rise) * (rank - pile[at - 1] % 13) / 6 + W(break_depth) * at;
        if (beneath & (SUIT << (card - rank)) & ~(2 * bit(card) - 1)) cost += W(break_below_own_suit);
        if (beneath & (bit(card) - bit(card - rank))) cost += card - 1 == pile[at - 1] ? W(reversed) : W(over_own_suit);
        buried += in_run, in_run = 0, breaks++;
      }
      in_run += urgency[card], beneath |= bit(card);
    }
    if (breaks) return cost + W(one_break) * (breaks == 1) + W(two_breaks) * (breaks == 2);
    float length = (pile[0] % 13 == 12 ? W(king_run_length) : W(run_length)) * (pile.size - 1);
    return cost + lone_run[pile[0]] + length + W(lone_card) * (pile.size == 1);
  }

  float prospects(const Layout& layout, Mask tops, Mask scorable, int spaces) const {
    Mask fits = rules.followers(tops), playable = fits | scorable, heads = 0, covered = 0;
    for (auto& pile : layout.tableau) {
      int at = pile.size - 1;
      while (at > 0 && rules.followers(bit(pile[at - 1])) >> pile[at] & 1) at--;
      if (at >= 0) heads |= bit(pile[at]);
      if (at > 0) covered |= bit(pile[at - 1]);
    }
    return W(head_fits) * count(heads & fits) + W(head_nearly_fits) * count(heads & rules.followers(fits & unseen_once)) +
           W(covered_fits) * count(covered & fits) + W(covered_scorable) * count(covered & scorable) +
           W(covered_takes_head) * count(heads & rules.followers(covered)) +
           waste[layout.talon.size] + (spaces > 0) * W(first_space) + (spaces > 1) * W(second_space) + (spaces > 2) * W(third_space) +
           W(unseen_playable) * (count(playable & unseen_once) + count(playable & unseen_twice)) +
           W(unseen_scorable) * count(scorable & unseen_once) + W(different_tops) * count(tops) +
           W(waste_buildable) * count(fits & near_waste_top[layout.talon.size]) +
           W(waste_scorable) * count(scorable & near_waste_top[layout.talon.size]) +
           W(shown_scorable) * count(scorable & shown_cards) + W(space_by_waste) * (spaces > 0) * layout.talon.size / 10;
  }
};

struct RunsJudge : Judge {
  float on_top[52];

  RunsJudge(const Rules& rules, const Weights& weights, const int* unseen, float early, const Layout& start)
      : Judge(rules, weights, unseen, early) {
    Mask covering = 0, talon = 0, links = 0;
    for (auto& pile : start.tableau) if (pile.hidden) covering |= bit(pile[0]);
    for (int card : start.talon) talon |= bit(card);
    for (int card = 0; card < 52; card++) if (rules.followers(bit(card)) & covering) links |= talon & bit(card);
    for (int card = 0; card < 52; card++) {
      int rank = card % 13;
      float height = (rank - 6) / 6.f;
      in_talon[card] = W(talon_card) + W(talon_height) * height + W(talon_middle) * height * height +
                       W(talon_king) * (rank == 12) + W(talon_ace) * (rank == 0);
      Mask followers = rules.followers(bit(card)), next = bit(card + 1) & ~ACES;
      on_top[card] = followers & covering ? W(top_takes_covering) : followers & links ? W(top_takes_link) : 0;
      float home = W(home_card) + W(home_height) * height + W(home_lowest) * (rank < 2) + W(home_before_covering) * count(next & covering);
      for (int copy = 0; copy < 3; copy++) at_home[card][copy] = home + W(home_copy) * copy;
    }
  }

  float pile_cost(const Pile& pile) const {
    if (pile.empty()) return W(space);
    int hidden = pile.hidden - !pile.size;
    float cost = hidden * (W(face_down) + W(depth) * hidden);
    if (!pile.size) return cost + W(turning) + W(turning_last) * (hidden == 0);
    bool king = pile[0] % 13 == 12;
    float height = (pile[0] % 13 - 6) / 6.f;
    cost += on_top[pile.top()];
    if (!hidden) return cost + (king ? W(king_pile) : W(open_pile) + W(open_height) * height + W(open_run) * pile.size);
    return cost + W(covered_king) * king + W(covered_height) * height + W(covered_run) * pile.size +
           W(covered_alone) * (pile.size == 1) + W(covered_run_depth) * pile.size * hidden;
  }

  float prospects(const Layout& layout, Mask tops, Mask scorable, int spaces) const {
    Mask covering = 0, open = 0, shown = 0, talon = 0, in_reach = 0, unseen = unseen_once;
    for (auto& pile : layout.tableau) {
      if (pile.size) (pile.hidden ? covering : open) |= bit(pile[0]);
      for (int card : pile) shown |= bit(card);
    }
    for (int card : layout.talon) talon |= bit(card);
    layout.each_in_reach(rules, [&](int at) { in_reach |= bit(layout.talon[at]); });
    Mask room = spaces ? KINGS : 0, fits = rules.followers(tops) | room;
    Mask ready = in_reach & (fits | scorable), fits_next = fits | rules.followers(in_reach & fits);
    Mask fits_later = fits_next | rules.followers(in_reach & fits_next);
    Mask on_reach = rules.followers(in_reach), on_talon = rules.followers(talon), on_unseen = rules.followers(unseen);
    Mask stranded = ~(fits | on_talon | on_unseen | scorable | KINGS), scores_next = (scorable & (in_reach | tops)) << 1 & ~ACES;
    return W(unseen_fits) * count(unseen & fits) + W(unseen_fits_later) * count(unseen & fits_later) +
           W(unseen_scores) * count(unseen & scorable) + W(unseen_scores_next) * count(unseen & scores_next) +
           W(unseen_on_reach) * count(unseen & on_reach) + W(unseen_stranded) * count(unseen & stranded) +
           W(covering_fits_later) * count(covering & fits_later) + W(covering_on_reach) * count(covering & on_reach) +
           W(covering_on_talon) * count(covering & on_talon) + W(covering_on_unseen) * count(covering & on_unseen) +
           W(covering_stranded) * count(covering & stranded) + W(open_fits_later) * count(open & fits_later) +
           W(talon_stranded) * count(talon & stranded) + W(talon_fits) * count(talon & fits) +
           W(talon_scores) * count(talon & scorable) + W(shown_scores) * count(shown & scorable) +
           W(top_scores) * count(tops & scorable) + W(different_tops) * count(tops) +
           W(ready) * count(ready) + W(one_ready) * (ready != 0) + W(two_ready) * (count(ready) > 1) +
           W(in_reach) * count(in_reach) + W(whole_draws) * (layout.talon.size % rules.draw == 0) +
           W(first_space) * (spaces > 0) + W(space_for_unseen) * count(room & unseen) +
           W(space_for_talon) * count(room & talon);
  }
};
