#pragma once

#include "scene/trace.hpp"

namespace dikkat {

// The names and the bytes of the files of a folder that peft loads. Throws a Refusal if the trace has no adapter.
Facts adapter_files(const Trace& trace);

}  // namespace dikkat
