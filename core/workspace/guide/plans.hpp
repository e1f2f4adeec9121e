// The plans and the ready homework of the page for teachers: plans.json, with each language's teachers.json.
// Both need the pack "teachers".
#pragma once

#include "format/json.hpp"

namespace dikkat {

// Each plan has meetings. Each of those has the parts to present, with their links and minutes, and a homework's id.
Json teaching_plans(const std::string& language);

// As a guide: docs/guides.md.
Json ready_homework(const std::string& id, const std::string& language);

}  // namespace dikkat
