// Answers that come with a lab, for those who download nothing. tools/record.cpp makes them with the engine.
#pragma once

#include "library/question.hpp"
#include "text/data_file.hpp"

namespace dikkat {

std::string recording_key(Question question);
// Null if no lab whose pack has come has this answer.
SharedFile recorded_answer(const Question& question);

// One file for many answers. What several of them hold is in it once, and each question's key lists its parts as
// "name=part".
DataFile gather_answers(const std::map<std::string, DataFile>& by_key);

}  // namespace dikkat
