// The labs' imported files, for web/transfer/kept-files.js to store and to bring back.
#pragma once

#include "shell.hpp"
#include "text/json_reader.hpp"

namespace dikkat {

// `command` is list, bytes, release, restore or not-kept. `bytes` are those that the page has lent for `restore`.
std::string run_kept_files(Shell& shell, std::string_view command, const Json& request, std::string_view bytes);

}  // namespace dikkat
