#include "labs/shared/text_language.hpp"

namespace dikkat {

void follow_language(Params& next, const std::string& parameter, const Words& text, const Words& text_before) {
  const std::optional<std::string> found = language_of(text);
  if (found && *found != next.text(parameter) && found != language_of(text_before)) next.set(parameter, *found);
}

void notice_misreading(Trace& trace, const std::string& parameter, const std::optional<Misreading>& misreading) {
  if (!misreading) return;
  const std::string word = excerpt(misreading->word, 24);
  trace.notice(misreading->kind, {{"word", word},
                                  {"read", lower_case(word, trace.params().text(parameter) == "tr")},
                                  {"@control", "param." + parameter + ".label"}});
}

}  // namespace dikkat
