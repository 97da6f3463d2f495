// A file of weights: on each line a name, its early and late values, and how far to nudge them.
#pragma once
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

struct Weight { std::string name; double early, late, nudge; int slot; };
using Weights = std::vector<Weight>;

// Each name that the judges use is given a slot before the program starts.
inline std::map<std::string, int>& slots() { static std::map<std::string, int> all; return all; }
struct Name {
  char text[40] = {};
  constexpr Name(const char* name) { for (int i = 0; name[i]; i++) text[i] = name[i]; }
};
template <Name name>
inline const int SLOT = slots().emplace(name.text, slots().size()).first->second;
#define W(name) now[SLOT<#name>]

inline Weights read_weights(const std::string& path) {
  std::ifstream file(path);
  std::string heading;
  std::getline(file, heading);
  Weights weights;
  for (Weight weight; file >> weight.name >> weight.early >> weight.late >> weight.nudge;) {
    if (!slots().count(weight.name)) throw std::runtime_error("No judge uses the weight " + weight.name);
    weight.slot = slots()[weight.name];
    weights.push_back(weight);
  }
  if (weights.empty() || !file.eof()) throw std::runtime_error("Cannot read weights from " + path);
  return weights;
}

inline void write_weights(const Weights& weights, const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (!file) throw std::runtime_error("Cannot write " + path);
  std::fprintf(file, "%-28s %8s %8s %8s\n", "name", "early", "late", "nudge");
  for (auto& weight : weights)
    std::fprintf(file, "%-28s %8.3f %8.3f %8.3f\n", weight.name.c_str(), weight.early, weight.late, weight.nudge);
  std::fclose(file);
}
