// Dikkat's own steps as a teacher would write them, to be edited. docs/guides.md gives the format.
#pragma once

#include "format/json.hpp"
#include "workspace/guide/guide.hpp"

namespace dikkat {

// `lesson` is a lab's id or kFirstHour. It is on the example that a reader of this language gets.
const Guide& lesson_for_reader(const std::string& lesson, const std::string& language);

// Each step names its lab and its whole scene, so any of them can stand alone. It needs the lessons' pack.
Json copy_of_lesson(const std::string& lesson, const std::string& language);

// The parameters that turn one scene into the other. One that goes back to its default is null.
Json changes_between(const Params& from, const Params& to);

}  // namespace dikkat
