// Files compiled into the program. cmake/embed.py writes the table.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dikkat {

struct Resource {
  std::string_view name;
  std::string_view bytes;
};

std::span<const Resource> resources();

inline std::string_view resource(std::string_view name) {
  for (const Resource& entry : resources()) {
    if (entry.name == name) return entry.bytes;
  }
  throw std::logic_error("no resource named " + std::string(name));
}

}  // namespace dikkat
