// Fits master's weights by playing each deal twice, with every weight nudged one way and then the
// other, and moving towards the better game. Its deals come from its own generator, so none is a
// deal of the books. docs/strength.md has the commands.
#include <ctime>
#include <random>

#include "search.hpp"

const std::map<std::string, Rules> GAMES = {
    {"forty-thieves-3", {3, 12, false, false, 1, false}},
    {"forty-thieves", {2, 10, false, false, 1, false}},
    {"triple-left", {3, 12, true, false, 3, true}},
    {"triple-left-classic", {3, 12, true, true, 1, false}},
    {"klondike", {1, 7, true, false, 3, true}},
};
constexpr int LAST_CHANCE_FACTOR = 8;

std::map<std::string, std::string> settings = {
    {"game", ""},      {"from", ""},  {"to", ""},  // without `to`, it only measures
    {"deals", "1000"}, {"seed", "1"}, {"steps", "30"},
    {"rate", "0.1"},  // nudges moved for a whole game's difference; it falls to 0 by the last deal
};

// Plays one deal as bots/master/player.py does, and returns its score.
template <class Judge>
int play(const Rules& rules, const Weights& weights, uint64_t seed, int steps) {
  thread_local Search search;
  std::vector<int> deck;
  for (int i = 0; i < 52 * rules.decks; i++) deck.push_back(i % 52);
  std::shuffle(deck.begin(), deck.end(), std::mt19937_64(seed));
  int unseen[52];
  std::fill_n(unseen, 52, rules.decks);
  auto take = [&] { int card = deck.back(); deck.pop_back(); return card; };
  auto show = [&](int card) { unseen[card]--; return card; };

  Layout layout;
  Pile face_down[12];
  int hidden = 0;
  for (int i = 0; i < rules.piles; i++) {
    hidden += layout.tableau[i].hidden = rules.runs ? i : 0;
    for (int n = 0; n < layout.tableau[i].hidden; n++) face_down[i].push(take());
    for (int n = 0; n < (rules.runs ? 1 : 4); n++) layout.tableau[i].push(show(take()));
  }
  while (rules.whole_stock && !deck.empty()) layout.talon.push(show(take()));
  const float unseen_at_first = hidden + deck.size();

  while (layout.score < 52 * rules.decks) {
    Judge judge(rules, weights, unseen, (hidden + deck.size()) / unseen_at_first, layout);
    bool can_draw = !deck.empty(), last_chance = !rules.whole_stock && !can_draw && !hidden;
    int best = last_chance ? -1 : search.run(layout, judge, steps, !can_draw);
    if (best < 0) best = search.run(layout, judge, steps * LAST_CHANCE_FACTOR, true);
    if (best < 0) break;

    const Line* line = &search.lines[best];
    auto before = [&] { return &search.lines[line->before]; };
    auto can_wait = [&] {
      const Layout &after = line->layout, &earlier = before()->layout;
      return can_draw && !line->turns_up && after.talon.size == earlier.talon.size &&
             after.spaces(rules) <= layout.spaces(rules);
    };
    while (line->before >= 0 && (before()->turns_up || can_wait())) line = before();
    layout = line->layout;
    for (int i = 0; i < rules.piles; i++)
      if (Pile& pile = layout.tableau[i]; !pile.size && pile.hidden)
        pile.push(show(face_down[i].pop())), pile.hidden--, hidden--;
    for (int n = 0; n < rules.draw && !deck.empty() && !line->turns_up; n++) layout.talon.push(show(take()));
  }
  return layout.score;
}

void fit() {
  if (!GAMES.count(settings["game"])) throw std::runtime_error("There is no game \"" + settings["game"] + '"');
  const Rules rules = GAMES.at(settings["game"]);
  Weights weights = read_weights(settings["from"]);
  const bool learns = !settings["to"].empty();
  const int deals = std::stoi(settings["deals"]), steps = std::stoi(settings["steps"]), cards = 52 * rules.decks;
  const int report_every = learns ? std::max(deals / 10, 1) : deals;
  const double rate = std::stod(settings["rate"]);
  const uint64_t first_seed = std::stoull(settings["seed"]) << 32;

  double games = 0, total = 0, wins = 0;
  int done = 0;
#pragma omp parallel for schedule(dynamic)
  for (int deal = 0; deal < deals; deal++) {
    std::mt19937_64 rng(first_seed + deal);
    const uint64_t seed = rng();
    Weights start;
#pragma omp critical
    start = weights;
    // Early and late values mostly move together, since they are mostly alike.
    std::vector<std::pair<double, double>> nudges;
    for (auto& weight : start) {
      double both = rng() & 1 ? weight.nudge : -weight.nudge, apart = (rng() & 1 ? 0.7 : -0.7) * weight.nudge;
      nudges.emplace_back(both + apart, both - apart);
    }
    auto nudged = [&](Weights moved, double by) {
      for (size_t i = 0; i < moved.size(); i++) moved[i].early += by * nudges[i].first, moved[i].late += by * nudges[i].second;
      return moved;
    };
    std::vector<int> scores;
    for (int by : learns ? std::vector{1, -1} : std::vector{0})
      scores.push_back((rules.runs ? play<RunsJudge> : play<SingleCardsJudge>)(rules, nudged(start, by), seed, steps));
#pragma omp critical
    {
      weights = nudged(weights, double(scores.front() - scores.back()) / cards * rate * (deals - deal) / deals);
      for (int score : scores) games++, total += score, wins += score == cards;
      if (++done % report_every == 0) {
        std::printf("%8d deals  %6.1f cards  %5.1f%% won  %5.0f s\n", done, total / games, 100 * wins / games,
                    double(std::clock()) / CLOCKS_PER_SEC);
        std::fflush(stdout);
        games = total = wins = 0;
        if (learns) write_weights(weights, settings["to"]);
      }
    }
  }
}

int main(int count, char** words) {
  try {
    for (std::string word : std::vector<std::string>(words + 1, words + count)) {
      size_t equals = word.find('=');
      if (equals == word.npos || !settings.count(word.substr(0, equals)))
        throw std::runtime_error(word + " is not a setting: write NAME=VALUE, with a name from fit.cpp");
      settings[word.substr(0, equals)] = word.substr(equals + 1);
    }
    fit();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
