// Random edits, as a learner makes them, for the property tests.
#pragma once

#include "math/random.hpp"
#include "support.hpp"
#include "workspace/workspace.hpp"

namespace dikkat {

// A scene of the lab that is quick to compute.
inline Params small_params(const Lab& lab) {
  const std::map<std::string, std::string> small{
      {"signal", R"({"width": 6, "batch": 4})"},
      {"cross-attention", R"({"sweep": 20, "chain": true})"},
      {"translator",
       R"({"width": 4, "batch": 2, "steps": 2, "rnn": true, "pairs": ["kedi a=b", "c=d e", "f=g", "h=i", "j=k", "l=m", "n=o", "p=q", "r=s", "t=u"]})"}};
  return params_of(lab.id, small.contains(lab.id) ? small.at(lab.id) : "{}");
}

// Another value that is cheap to compute with, or the same one for a kind of parameter that is left alone.
inline Value varied(const Params& params, const Parameter& parameter, Random& random) {
  const Value& value = params.value(parameter.name);
  if (parameter.kind == Kind::kFlag) return !std::get<bool>(value);
  if (parameter.kind == Kind::kChoice) return parameter.choices[random.below(count_of(parameter.choices))];
  if (parameter.kind == Kind::kReal) return std::get<double>(value) * 0.75;
  if (parameter.is_number()) return parameter.low + random.below(4);
  if (parameter.kind == Kind::kText) return std::get<std::string>(value) + " kedi";
  if (parameter.kind == Kind::kIndices) return Matrix{{0}};
  const auto* words = std::get_if<Words>(&value);
  if (words == nullptr) return value;
  Words others(words->rbegin(), words->rend());
  if (random.below(3) == 0) others.push_back(parameter.kind == Kind::kLines ? "a & b = 猫 #1" : "[ç,+");
  return others;
}

// A matrix is edited in one of its cells. An edit that is refused changes nothing.
inline void vary(Workspace& workspace, const Parameter& parameter, Random& random) {
  refusal_of([&] {
    if (!parameter.is_table()) return workspace.set(parameter.name, varied(workspace.params(), parameter, random));
    const Tensor* tensor = workspace.finish().find(parameter.name);
    if (tensor == nullptr || !tensor->is_input()) return;
    const Index at{0, random.below(tensor->rows()), random.below(tensor->columns())};
    workspace.set_cell({parameter.name, at}, parameter.binary ? 1 - tensor->at(at) : tensor->at(at) + 0.7F);
  });
}

}  // namespace dikkat
