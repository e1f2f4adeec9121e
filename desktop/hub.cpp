#include "hub.hpp"

#include <curl/curl.h>
#include <openssl/evp.h>

#include <cstring>
#include <fstream>
#include <thread>

#include "base/refusal.hpp"
#include "files.hpp"
#include "library/catalogue.hpp"
#include "models/plan.hpp"
#include "text/pieces.hpp"

namespace dikkat {
namespace {

namespace fs = std::filesystem;
using Request = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;

constexpr int kTriesWithoutProgress = 3;

std::string hub_address() {
  const char* mirror = std::getenv("HF_ENDPOINT");
  const std::string address = mirror != nullptr && *mirror != 0 ? mirror : "https://huggingface.co";
  return address.substr(0, address.find_last_not_of('/') + 1);
}

// The libcurl that is packed with the program would look for certificates where it was built.
const char* certificates() {
  for (const char* file : std::initializer_list<const char*>{
           std::getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"}) {
    if (file != nullptr && fs::exists(file)) return file;
  }
  return nullptr;
}

Request request_for(const std::string& model, const std::string& file) {
  Request request(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = request.get();
  curl_easy_setopt(curl, CURLOPT_URL, (hub_address() + "/" + model + "/resolve/main/" + file).c_str());
  for (const CURLoption flag : {CURLOPT_FOLLOWLOCATION, CURLOPT_FAILONERROR, CURLOPT_NOSIGNAL, CURLOPT_LOW_SPEED_LIMIT})
    curl_easy_setopt(curl, flag, 1L);
  for (const CURLoption seconds : {CURLOPT_CONNECTTIMEOUT, CURLOPT_LOW_SPEED_TIME})
    curl_easy_setopt(curl, seconds, 120L);
  if (const char* bundle = certificates()) curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
  return request;
}

Refusal failure_of(const Request& request, CURLcode result, const std::string& name) {
  long status = 0;
  curl_easy_getinfo(request.get(), CURLINFO_RESPONSE_CODE, &status);
  const Facts facts{{"source", hub_host()}, {"status", std::to_string(status)}, {"detail", curl_easy_strerror(result)}};
  if (result != CURLE_HTTP_RETURNED_ERROR) return {name, "download-cut", facts};
  return {name, status == 401 || status == 404 ? "download-missing" : "download-refused", facts};
}

Refusal unwritten(const fs::path& file, const std::string& detail) {
  return {file.string(), "download-unwritten", {{"detail", detail}}};
}

double size_on_disk(const fs::path& file) { return fs::exists(file) ? static_cast<double>(fs::file_size(file)) : 0; }

const ListedModel::File* listed_file(const std::string& model, const std::string& file) {
  const ListedModel* listed = listed_model(model);
  return listed != nullptr && listed->files.contains(file) ? &listed->files.at(file) : nullptr;
}

bool is_intact(const fs::path& file, const ListedModel::File& wanted) {
  return size_on_disk(file) == wanted.bytes && sha256_of(file) == wanted.sha256;
}

// Adds what is missing to `part`.
CURLcode continue_file(const Request& request, const fs::path& part, DownloadProgress progress) {
  const double had = size_on_disk(part);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> out(std::fopen(part.c_str(), "ab"), std::fclose);
  if (!out) throw unwritten(part, std::strerror(errno));
  DownloadProgress report = [&](double fresh) { return progress(had + fresh); };
  const curl_xferinfo_callback on_progress = [](void* listener, curl_off_t, curl_off_t fresh, curl_off_t, curl_off_t) {
    return (*static_cast<DownloadProgress*>(listener))(static_cast<double>(fresh)) ? 0 : 1;
  };
  curl_easy_setopt(request.get(), CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(had));
  curl_easy_setopt(request.get(), CURLOPT_WRITEDATA, out.get());
  curl_easy_setopt(request.get(), CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(request.get(), CURLOPT_XFERINFODATA, &report);
  curl_easy_setopt(request.get(), CURLOPT_NOPROGRESS, 0L);
  const CURLcode result = curl_easy_perform(request.get());
  if (result == CURLE_WRITE_ERROR || std::fflush(out.get()) != 0) throw unwritten(part, std::strerror(errno));
  return result;
}

bool download_file(const std::string& model, const std::string& file, const fs::path& target,
                   const DownloadProgress& progress) {
  const ListedModel::File* wanted = listed_file(model, file);
  if (wanted != nullptr && is_intact(target, *wanted)) return true;
  const fs::path part = target.string() + ".part";
  // Without a checksum, nothing would show that an old part belongs to another version.
  if (wanted == nullptr || size_on_disk(part) >= wanted->bytes) fs::remove(part);
  double furthest = 0;
  for (int tries = 1;; ++tries) {
    const Request request = request_for(model, file);
    const CURLcode result = continue_file(request, part, progress);
    if (result == CURLE_OK) break;
    if (result == CURLE_ABORTED_BY_CALLBACK) return false;
    if (size_on_disk(part) > furthest) tries = 0;
    furthest = std::max(furthest, size_on_disk(part));
    // A server that cannot go on from the middle starts again.
    if (result == CURLE_RANGE_ERROR || size_on_disk(part) == 0) fs::remove(part);
    if (result == CURLE_HTTP_RETURNED_ERROR || tries == kTriesWithoutProgress)
      throw failure_of(request, result, model + "/" + file);
    std::this_thread::sleep_for(std::chrono::milliseconds(500 * tries));
  }
  if (wanted != nullptr && !is_intact(part, *wanted)) {
    fs::remove(part);
    throw Refusal(model + "/" + file, "download-corrupt");
  }
  fs::rename(part, target);
  return true;
}

}  // namespace

std::string hub_host() {
  const std::string address = hub_address();
  return split(address.substr(address.find("://") == std::string::npos ? 0 : address.find("://") + 3), '/').front();
}

double size_of(const Order& order, bool may_ask) {
  double total = 0;
  for (const std::string& model : order.models) {
    for (const std::string& file : model_files(order.use)) {
      if (const ListedModel::File* listed = listed_file(model, file)) {
        total += listed->bytes;
        continue;
      }
      if (!may_ask) return 0;
      const Request request = request_for(model, file);
      curl_easy_setopt(request.get(), CURLOPT_NOBODY, 1L);
      if (const CURLcode result = curl_easy_perform(request.get()); result != CURLE_OK)
        throw failure_of(request, result, model + "/" + file);
      curl_off_t bytes = 0;
      curl_easy_getinfo(request.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &bytes);
      total += std::max(static_cast<double>(bytes), 1.0);
    }
  }
  return total;
}

Use use_on_hub(const std::string& model, const fs::path& root) try {
  const fs::path config = root / model / "config.json";
  fs::create_directories(root / model);
  download_file(model, "config.json", config, [](double) { return true; });
  return use_of(Config(read_scene_text(config)).architecture());
} catch (const fs::filesystem_error& error) {
  throw unwritten(error.path1(), error.code().message());
}

bool download(const Order& order, const fs::path& root, const DownloadProgress& progress) try {
  double before = 0;
  for (const std::string& model : order.models) {
    fs::create_directories(root / model);
    for (const std::string& file : model_files(order.use)) {
      const fs::path target = root / model / file;
      if (!download_file(model, file, target, [&](double done) { return progress(before + done); })) return false;
      before += size_on_disk(target);
      // Before the large file, which could not be run.
      if (file != "config.json") continue;
      const Config config(read_scene_text(target));
      check_use(config.architecture(), order.use);
      plan_from(config);
    }
  }
  return true;
} catch (const fs::filesystem_error& error) {
  throw unwritten(error.path1(), error.code().message());
}

std::string sha256_of(const fs::path& file) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), EVP_sha256());
  FileReader reader(file);
  for (std::string_view piece = reader.next(); !piece.empty(); piece = reader.next())
    EVP_DigestUpdate(context.get(), piece.data(), piece.size());
  std::string digest(32, 0);
  EVP_DigestFinal(context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return lower_case(hex_of(digest), false);
}

}  // namespace dikkat
