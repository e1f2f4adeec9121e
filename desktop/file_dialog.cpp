#include "file_dialog.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "files.hpp"

namespace dikkat {
namespace {

std::string shell_word(const std::string& text) { return "'" + join(split(text, '\''), "'\\''") + "'"; }

// Cancel ends with 1, and so do some failures. After a Cancel, at most the toolkit's warnings have been printed.
bool is_cancel(const ProgramOutput& answer) {
  const std::string error = lower_case(answer.error, false);
  const auto says = [&](const std::string& part) { return error.find(part) != std::string::npos; };
  const Words remarks{"warning", "critical", "gtk-message", "mesa", "kf.", "qt."};
  return answer.status == 1 && !says("display") && (error.empty() || std::ranges::any_of(remarks, says));
}

std::optional<std::string> ask_dialog(const Words& zenity, const Words& kdialog) {
  for (const auto& [program, arguments] : {std::pair<std::string, Words>("zenity", zenity), {"kdialog", kdialog}}) {
    if (ask_program("command -v " + program).status != 0) continue;
    std::string command = program;
    for (const std::string& argument : arguments) command += " " + shell_word(argument);
    const ProgramOutput answer = ask_program(command);
    if (answer.status == 0) return answer.line;
    if (is_cancel(answer)) return "";
    const std::string detail = answer.error.empty() ? std::to_string(answer.status) : excerpt(answer.error, 160);
    throw Refusal(program, "dialog-failed", {{"detail", detail}});
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> choose_file(const std::string& suggestion) {
  if (suggestion.empty()) return ask_dialog({"--file-selection"}, {"--getopenfilename"});
  return ask_dialog({"--file-selection", "--save", "--confirm-overwrite", "--filename=" + suggestion},
                    {"--getsavefilename", suggestion});
}

std::optional<std::string> ask_text(const std::string& question) {
  return ask_dialog({"--entry", "--text=" + question}, {"--inputbox", question});
}

std::optional<int> choose_one(const std::string& question, const Words& choices) {
  Words zenity{"--list", "--hide-header", "--column=choice", "--text=" + question};
  Words kdialog{"--combobox", question};
  zenity.insert(zenity.end(), choices.begin(), choices.end());
  kdialog.insert(kdialog.end(), choices.begin(), choices.end());
  const std::optional<std::string> answer = ask_dialog(zenity, kdialog);
  if (!answer) return std::nullopt;
  const auto chosen = std::ranges::find(choices, *answer);
  return chosen == choices.end() ? -1 : static_cast<int>(chosen - choices.begin());
}

}  // namespace dikkat
