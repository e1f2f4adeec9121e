// Asks huggingface.co, or the mirror that $HF_ENDPOINT names, for one file. It tries again after a failure that may
// pass.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace dikkat {

std::string hub_host();

// Is told the bytes that have come and whether the hub has gone quiet, and says whether to go on.
using DownloadProgress = std::function<bool(double done, bool stalled)>;

// Both throw a Refusal, and return nothing if they were told to stop.

// In bytes, and at least 1.
std::optional<double> size_on_hub(const std::string& model, const std::string& file, const DownloadProgress& progress);

// Hands the file to `take` in pieces, from the byte `start` on, and returns where it ended. An answer that ends before
// `least` bytes counts as cut.
std::optional<double> read_from_hub(const std::string& model, const std::string& file, double start, double least,
                                    const std::function<void(std::string_view)>& take,
                                    const DownloadProgress& progress);

}  // namespace dikkat
