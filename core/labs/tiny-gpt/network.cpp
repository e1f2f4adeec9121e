#include "labs/tiny-gpt/network.hpp"

#include "math/loss.hpp"
#include "math/shapes.hpp"

namespace dikkat {

TinyGpt::TinyGpt(const GptDesign& design)
    : design_(design), waves_(sinusoidal_positions(design.context, design.width)) {
  const int width = design.width;
  add("token_embedding", design.vocabulary, width, 1);
  if (design.positions == GptDesign::kLearned) add("position_embedding", design.context, width, 1);
  for (int block = 0; block < design.depth; ++block) {
    const std::string self = gpt_block(block) + "_self";
    add_linear(self + "_q", width, width, false);
    for (const char* name : {"_k", "_v"}) add_linear(self + name, width, design.kv_heads * design.head_width(), false);
    add_linear(self + "_out", width, width, false);
    add_own_norm(self);
    const std::string ff = gpt_block(block) + "_ff";
    if (design.swiglu) add_linear(ff + "_gate", width, design.hidden(), false);
    add_linear(ff + "_hidden", width, design.hidden(), false);
    add_linear(ff + "_out", design.hidden(), width, false);
    add_own_norm(ff);
  }
  if (design.norm_first) add_own_norm("final");
  add_linear("logits", width, design.vocabulary);
}

void TinyGpt::add_own_norm(const std::string& name) {
  design_.rms_norm ? add(name + "_gamma", 1, design_.width, 0, 1) : add_norm(name, design_.width);
}

Named TinyGpt::embed(Pass& pass, const std::vector<int>& tokens, int sequences) const {
  Named embedded = pass.embed("input_embedded", "token_embedding", tokens);
  const int length = count_of(tokens) / sequences;
  if (design_.positions == GptDesign::kSinusoidal)
    return pass.add("input_positioned", embedded, pass.sinusoid("input_positions", waves_, sequences, 0, length));
  if (design_.positions != GptDesign::kLearned) return embedded;
  std::vector<int> places(tokens.size());
  for (int i = 0; i < count_of(places); ++i) places[i] = i % length;
  return pass.add("input_positioned", embedded, pass.embed("input_positions", "position_embedding", places));
}

Named TinyGpt::norm(Pass& pass, const std::string& name, const Named& x) const {
  return design_.rms_norm ? pass.rms_norm(name, x, kNormEpsilon) : pass.layer_norm(name, x);
}

Named TinyGpt::part(Pass& pass, const std::string& name, const Named& x,
                    const std::function<Named(const Named&)>& change) const {
  return pass.block(name, [&] {
    Named y = change(design_.norm_first ? norm(pass, name, x) : x);
    if (design_.skip) y = pass.add(name + "_sum", x, y);
    return design_.norm_first ? y : norm(pass, name, y);
  });
}

Named TinyGpt::attend(Pass& pass, const std::string& name, const Named& x, int sequences) const {
  const int length = x.value.rows() / sequences;
  Named q = pass.linear(name + "_q", x);
  KeysAndValues memory{pass.linear(name + "_k", x), pass.linear(name + "_v", x)};
  if (design_.positions == GptDesign::kRope) {
    const Rotation rotation{.head_width = design_.head_width(), .length = length};
    q = pass.rotate(name + "_q_turned", q, rotation);
    memory.k = pass.rotate(name + "_k_turned", memory.k, rotation);
  }
  return pass.linear(name + "_out",
                     pass.attention(name, q, memory, design_.heads, {std::vector(sequences, length), true}));
}

Named TinyGpt::feed_forward(Pass& pass, const std::string& name, const Named& x) const {
  const Named hidden = pass.linear(name + "_hidden", x);
  if (!design_.swiglu) return pass.linear(name + "_out", pass.activate(name + "_gelu", hidden, Activation::kGelu));
  const Named opening = pass.activate(name + "_opening", pass.linear(name + "_gate", x), Activation::kSilu);
  return pass.linear(name + "_out", pass.multiply(name + "_gated", opening, hidden));
}

Named TinyGpt::logits(Pass& pass, const std::vector<int>& tokens, int sequences) const {
  Named x = pass.block("input", [&] { return embed(pass, tokens, sequences); });
  for (int block = 0; block < design_.depth; ++block) {
    const std::string self = gpt_block(block) + "_self";
    const std::string ff = gpt_block(block) + "_ff";
    x = part(pass, self, x, [&](const Named& read) { return attend(pass, self, read, sequences); });
    x = part(pass, ff, x, [&](const Named& read) { return feed_forward(pass, ff, read); });
  }
  return pass.block("logits", [&] { return pass.linear("logits", design_.norm_first ? norm(pass, "final", x) : x); });
}

float TinyGpt::loss(const Variable& weights, const Sequences& batch) const {
  const bool learning = !weights.gradient.empty();
  Pass pass(over(weights), {.gradients = learning});
  const Variable result = logits(pass, batch.inputs, batch.count);
  const float mean = cross_entropy(learning ? result.gradient : result.value.clone(), result.value, batch.targets);
  pass.backward();
  return mean;
}

}  // namespace dikkat
