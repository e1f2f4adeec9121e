// The commands about published models.
#include "shell.hpp"

namespace dikkat {

bool commands::downloading() {
  return !missing_results().empty() && shell().library.store().stage == StoreState::kDownloading;
}

bool commands::loading_details() {
  return shown_workspace().is_filling_in() || shell().library.store().stage == StoreState::kLocating;
}

void commands::set_model_state(const js::ModelStoreState& state) { shell().model_host.take_state(state); }

void commands::model_reply(const js::ModelResult& reply, std::string_view tensors) {
  shell().model_host.take_reply(reply, tensors);
}

std::string commands::asked_picture(std::string_view key) { return std::string(shell().model_host.asked_picture(key)); }

std::string commands::name_for_files(std::string_view folder, const std::map<std::string, double>& sizes) {
  return dikkat::name_for_files(folder, sizes);
}

std::string commands::model_named_by(std::string_view text) {
  std::string name = dikkat::model_named_by(text);
  check_model_name("model", name);
  return name;
}

Json commands::wanted_model(std::string_view model, int use) {
  return dikkat::wanted_model(std::string(model), static_cast<Use>(use));
}

void commands::open_model(std::string_view model, int use, std::string_view text) {
  const OwnModel own{std::string(model), static_cast<Use>(use), std::string(text)};
  shell().model_host.set_wanted({{own.name}, own.use});
  app().open_model(own);
}

bool commands::is_lab_for(int use) { return &shown_workspace().lab() == &lab_for(static_cast<Use>(use)); }

std::string commands::problem_text(const js::Problem& problem) {
  return app().messages()(refusal_in(problem).message());
}

void commands::choose_model(std::string_view model) {
  if (shown_workspace().lab().uses_models) shown_workspace().set("model", std::string(model));
}

std::string commands::model_place() { return BrowserModels::place(app()); }

void commands::report_model_failure() { shell().model_host.tell_failure(app()); }

}  // namespace dikkat
