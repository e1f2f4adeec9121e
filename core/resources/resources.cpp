#include "resources.hpp"

#include <set>
#include <stdexcept>

namespace dikkat {
namespace {

struct Store {
  Resources files = built_in_resources();
  std::set<std::string, std::less<>> packs;
};

Store& store() {
  static Store all;
  return all;
}

}  // namespace

const Resources& resources() { return store().files; }

std::string_view resource(std::string_view name) {
  const auto found = resources().find(name);
  if (found == resources().end()) throw std::logic_error("no resource named " + std::string(name));
  return found->second;
}

bool has_pack(std::string_view name) { return store().packs.contains(name); }

void add_pack(std::string name, Resources files) {
  store().files.merge(files);
  store().packs.insert(std::move(name));
}

}  // namespace dikkat
