// libFuzzer's entry. DIKKAT_PARSER names the parser, and its samples are written into the folder DIKKAT_CORPUS.
#include <fstream>

#include "parsers.hpp"

namespace {

const dikkat::FuzzedParser* parser = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("DIKKAT_PARSER");
  const char* corpus = std::getenv("DIKKAT_CORPUS");
  for (const dikkat::FuzzedParser& candidate : dikkat::fuzzed_parsers()) {
    if (name != nullptr && candidate.name == name) parser = &candidate;
  }
  if (parser == nullptr || corpus == nullptr) std::abort();
  int number = 0;
  for (const std::string& sample : parser->samples)
    std::ofstream(std::string(corpus) + "/sample-" + std::to_string(++number)) << sample;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    parser->parse({data, size});
  } catch (const dikkat::Refusal& refusal) {
    if (!dikkat::is_utf8(refusal.what())) std::abort();
  }
  return 0;
}
