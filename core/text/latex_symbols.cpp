#include "text/latex_symbols.hpp"

#include <map>

#include "text/unicode.hpp"

namespace dikkat {
namespace {

// Each entry is "command:text", or one word that is both.
constexpr std::pair<Formula::Kind, std::string_view> kSymbolLists[] = {
    // NOLINT(*-avoid-c-arrays)
    {Formula::kName,
     "alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:θ iota:ι kappa:κ lambda:λ "
     "mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ "
     "Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω infty:∞ partial:∂ nabla:∇ ell:ℓ top:T intercal:T "
     "forall:∀ exists:∃"},
    {Formula::kSign,
     "dots:… ldots:… cdots:⋯ vdots:⋮ ddots:⋱ prime:′ langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ vert:| "
     "lvert:| rvert:| Vert:‖ lVert:‖ rVert:‖ |:‖ lbrace:{ rbrace:} { } % $ # & _"},
    {Formula::kOperator,
     "cdot:· times:× div:÷ pm:± mp:∓ ast:* circ:∘ odot:⊙ oplus:⊕ otimes:⊗ cup:∪ cap:∩ le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ "
     "geqslant:≥ lt:< gt:> ll:≪ gg:≫ ne:≠ neq:≠ approx:≈ sim:~ simeq:≃ equiv:≡ propto:∝ in:∈ notin:∉ subset:⊂ mid:| "
     "perp:⊥ to:→ rightarrow:→ leftarrow:← gets:← mapsto:↦ Rightarrow:⇒ implies:⇒ iff:⇔ Leftrightarrow:⇔ bmod:mod"},
    {Formula::kLarge, "sum:∑ prod:∏ int:∫"},
    {Formula::kFunction, "exp log ln lg sin cos tan tanh sinh cosh max min arg argmax argmin lim det dim Pr softmax"},
    {Formula::kSpace, ",:3 >:4 ;:5 quad:18 qquad:36"},
    {Formula::kRow,
     "!: displaystyle: textstyle: limits: nolimits: nonumber: big: Big: bigg: Bigg: bigl: bigr: Bigl: Bigr:"},
};

}  // namespace

const Formula* latex_symbol(std::string_view name) {
  static const auto symbols = [] {
    std::map<std::string, Formula, std::less<>> all{{":", {Formula::kSpace, "4"}}, {" ", {Formula::kSpace, "6"}}};
    for (const auto& [kind, list] : kSymbolLists) {
      for (const std::string& entry : split(list, ' ')) {
        const Words sides = split(entry, ':');
        all[sides.front()] = {kind, sides.back()};
      }
    }
    return all;
  }();
  const auto found = symbols.find(name);
  return found == symbols.end() ? nullptr : &found->second;
}

}  // namespace dikkat
