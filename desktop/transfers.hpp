// The window's files and clipboard: the menu's commands, and what is dropped or pasted.
#pragma once

#include <deque>

#include "desktop_models.hpp"
#include "desktop_platform.hpp"
#include "files.hpp"
#include "ui/app/app.hpp"
#include "workspace/imports/imports.hpp"
#include "workspace/imports/routes.hpp"
#include "workspace/marking/marking.hpp"

namespace dikkat {

class Transfers {
 public:
  Transfers(App& app, DesktopPlatform& platform, DesktopModels& models, ReadOptions options)
      : app_(app), platform_(platform), models_(models), options_(std::move(options)) {}

  void drop(const Words& paths) { dropped_ = paths; }
  // Between frames. True if it did something, and so needs another.
  bool work();

 private:
  struct OpenImport {
    FileReader file;
    Import import;
    std::size_t bytes_read = 0;
  };

  void run(const std::string& command, const std::string& argument);
  std::string exported(const std::string& format);
  void save(const std::string& format);
  void paste(const std::string& text);
  void open(const Words& paths);
  // Empty if the learner cancels. Without a dialog to ask in, throws a Refusal that lists the routes.
  Route choose_route(const std::vector<Route>& routes, const std::string& file);
  void tell_taken(const std::string& file, const Import& import);
  void start_import(const std::string& path, const Lab& lab, const std::string& target);
  void read_piece();
  void resume_work();

  App& app_;
  DesktopPlatform& platform_;
  DesktopModels& models_;
  ReadOptions options_;
  Words dropped_;
  std::deque<OpenImport> imports_;
  std::optional<Marking> saved_work_;  // a student's own file, while its answers are checked
};

}  // namespace dikkat
