// The window's files and clipboard: the menu's commands, and what is dropped or pasted.
#pragma once

#include <deque>

#include "desktop_platform.hpp"
#include "files.hpp"
#include "ui/app.hpp"
#include "workspace/imports.hpp"

namespace dikkat {

class Transfers {
 public:
  Transfers(App& app, DesktopPlatform& platform) : app_(app), platform_(platform) {}

  void drop(const Words& paths) { dropped_ = paths; }
  // Between frames. True if it did something, and so needs another.
  bool work();

 private:
  struct Reading {
    FileReader file;
    Import import;
    std::size_t bytes_read = 0;
  };

  void run(const std::string& command, const std::string& argument);
  void save(const std::string& format);
  void open(const Words& paths);
  void start_reading(const std::string& path, const Lab& lab, const std::string& target);
  void read_piece();

  App& app_;
  DesktopPlatform& platform_;
  Words dropped_;
  std::deque<Reading> readings_;
};

}  // namespace dikkat
