#include "messages/messages.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "resources.hpp"

namespace dikkat {
namespace {

using Json = nlohmann::ordered_json;

void flatten(const Json& node, const std::string& prefix, MessageTable& table) {
  for (const auto& [name, child] : node.items()) {
    // A preset's parameters stay in one piece, as JSON text.
    if (child.is_structured() && name != "params") {
      flatten(child, prefix + name + ".", table);
    } else {
      table[prefix + name] = child.is_string() ? child.get<std::string>() : child.dump();
    }
  }
}

// Adds each file of a language's folder. Keys from any but "messages" start with the file's name, a lab's id.
void add_folder(MessageTable& table, std::string_view language, const std::string& folder) {
  const std::string path = "languages/" + std::string(language) + "/" + folder + "/";
  for (const auto& [name, bytes] : resources()) {
    if (!name.starts_with(path)) continue;
    const std::string stem = name.substr(path.size(), name.rfind('.') - path.size());
    flatten(Json::parse(bytes), folder == "messages" ? "" : stem + ".", table);
  }
}

// A table is read anew once the labs' texts have come, so it is kept under this name.
std::string latest_pack(std::string_view language) {
  return has_pack(labs_pack(language)) ? labs_pack(language) : std::string(language);
}

// `forms` is "token|tokens", from the placeholder {count?token|tokens}.
std::string_view plural_form(std::string_view forms, std::string_view count) {
  const std::size_t bar = forms.find('|');
  return count == "1" ? forms.substr(0, bar) : forms.substr(bar + 1);
}

}  // namespace

const MessageTable& message_table(std::string_view language) {
  static std::map<std::string, MessageTable, std::less<>> loaded;
  MessageTable& table = loaded[latest_pack(language)];
  if (table.empty()) {
    for (const char* folder : {"labs", "lab-texts", "messages"}) add_folder(table, language, folder);
  }
  return table;
}

const MessageTable& lesson_table(std::string_view language) {
  static std::map<std::string, MessageTable, std::less<>> loaded;
  MessageTable& table = loaded[std::string(language)];
  if (table.empty()) add_folder(table, language, "lessons");
  return table;
}

Messages::Messages(std::string_view language, std::string_view lab) : language_(language) {
  static std::map<std::string, View> views;
  const std::string prefix = std::string(lab) + ".";
  View& view = views[prefix + latest_pack(language)];
  view_ = &view;
  if (!view.empty()) return;
  const MessageTable& table = message_table(language);
  for (const auto& [key, text] : table) view.emplace(key, &text);
  // A lab that shows another's results has that one's texts too, under its own. Only its examples are its own alone.
  const auto lender = table.find(prefix + "borrows");
  for (const std::string& from : {lender != table.end() ? lender->second + "." : prefix, prefix}) {
    for (const auto& [key, text] : table) {
      if (key.starts_with(from) && (from == prefix || !key.starts_with(from + "presets.")))
        view[std::string_view(key).substr(from.size())] = &text;
    }
  }
}

const std::string* Messages::find(std::string_view key) const {
  const auto found = view_->find(key);
  return found == view_->end() ? nullptr : found->second;
}

std::string Messages::operator()(std::string_view key, const Facts& facts) const {
  if (const std::string* text = find(key)) {
    Facts worded;
    for (const auto& [name, value] : facts) {
      if (name.starts_with('@')) worded.emplace_back(name.substr(1), (*this)(value));
    }
    if (worded.empty()) return fill_placeholders(*text, facts);
    worded.insert(worded.end(), facts.begin(), facts.end());
    return fill_placeholders(*text, worded);
  }
  if (!has_pack(labs_pack(language_))) return "";
  missing().emplace(key);
  return std::string(key);
}

std::string Messages::operator()(const Message& message) const {
  if (!message.cause) return (*this)(message.key, message.facts);
  Facts facts = message.facts;
  facts.emplace_back("detail", (*this)(*message.cause));
  return (*this)(message.key, facts);
}

std::string Messages::optional(std::string_view key, const Facts& facts) const {
  return find(key) != nullptr ? (*this)(key, facts) : "";
}

std::set<std::string>& Messages::missing() {
  static std::set<std::string> keys;
  return keys;
}

std::string fill_placeholders(std::string_view text, const Facts& facts) {
  std::string result;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    const std::string_view name = inside.substr(0, inside.find('?'));
    const auto fact = std::ranges::find_if(facts, [&](const auto& entry) { return entry.first == name; });
    result += text.substr(0, open);
    if (fact == facts.end()) {
      result += text.substr(open, close - open + 1);
    } else {
      result += name == inside ? fact->second : plural_form(inside.substr(name.size() + 1), fact->second);
    }
    text.remove_prefix(close + 1);
  }
  return result += text;
}

}  // namespace dikkat
