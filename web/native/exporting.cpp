// The commands of the Export dialog.
#include "exports/adapter_files.hpp"
#include "exports/exports.hpp"
#include "shell.hpp"

namespace dikkat {

js::ExportOffer commands::export_offer() {
  js::ExportOffer offer{.pytorch = has_pytorch(workspace().lab()),
                        .decimal_comma = language_info(app().language()).decimal_comma,
                        .behind = !workspace().up_to_date(),
                        .revision = workspace().trace_revision()};
  if (workspace().trace() == nullptr) return offer;
  offer.subject = app().subject();
  for (const Exportable& entry : exportables(workspace(), app().messages()))
    offer.figures.push_back({entry.name, entry.label + " (" + entry.name + ")", !entry.tensor.empty()});
  return offer;
}

std::string commands::adapter_file(int index) { return adapter_files(*workspace().trace()).at(index).second; }

std::string commands::export_text(std::string_view format, std::string_view name) {
  return export_as(app(), shell(), format, std::string(name));
}

std::string commands::export_front(double width, double height) {
  app().open_map();
  app().shown_session().finish().throw_if_lacking();
  // The colours of the lines come after the rest.
  while (shown_workspace().is_filling_in()) shown_workspace().work(Milliseconds::max());
  return to_svg_of_size(app().shown_session(), shell(), "stream", app().language(), app().theme(),
                        point_at(width, height));
}

js::ExportPreview commands::export_preview(std::string_view format, std::string_view name) {
  Preview preview = preview_of(app(), shell(), format, std::string(name));
  return {std::move(preview.content), preview.shortened};
}

void commands::begin_numbers(std::string_view format, std::string_view name) {
  shell().numbers.emplace(numbers_named(app(), std::string(name)), std::string(format), app().messages());
}

std::string commands::next_numbers() {
  constexpr int kNumbersAtOnce = 20'000;
  return shell().numbers.value().next(kNumbersAtOnce);
}

double commands::numbers_progress() { return shell().numbers.value().progress(); }

void commands::end_numbers() { shell().numbers.reset(); }

}  // namespace dikkat
