#include "hub_request.hpp"

#include <curl/curl.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "base/refusal.hpp"
#include "models/file_checks.hpp"

namespace dikkat {
namespace {

using Clock = std::chrono::steady_clock;

// As in web/models/network.js. The pause and the patience double with each try that brings nothing.
constexpr int kTriesWithoutProgress = 4;
constexpr std::chrono::milliseconds kFirstPause(500);
constexpr std::chrono::seconds kQuiet(3);
constexpr std::chrono::seconds kFirstPatience(10);

std::string hub_address() {
  const char* mirror = std::getenv("HF_ENDPOINT");
  const std::string address = mirror != nullptr && *mirror != 0 ? mirror : "https://huggingface.co";
  return address.substr(0, address.find_last_not_of('/') + 1);
}

// The libcurl that is packed with the program would look for certificates where it was built.
const char* certificates() {
  for (const char* file : std::initializer_list<const char*>{
           std::getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"}) {
    if (file != nullptr && std::filesystem::exists(file)) return file;
  }
  return nullptr;
}

// One file, through as many requests as it takes. Without `take`, only its size is asked for.
class HubRequest {
 public:
  HubRequest(const std::string& model, const std::string& file, DownloadProgress progress)
      : model_(model), file_(file), name_(model + "/" + file), progress_(std::move(progress)) {}

  std::function<void(std::string_view)> take;
  double position = 0;  // of the next byte that `take` is to get
  double least = 0;
  double length = 0;  // that the last answer stated

  // False if it was told to stop.
  bool run() {
    Words revisions = revisions_of(model_);
    for (int tries = 0;;) {
      const double before = position;
      const std::optional<Refusal> failure = attempt(revisions, kFirstPatience * (1 << tries));
      if (stopped_ || !failure) return !stopped_;
      if (position > before) {
        tries = 0;
        continue;
      }
      if (!may_pass_ || ++tries == kTriesWithoutProgress) throw Refusal(*failure);
      if (!pause(kFirstPause * (1 << (tries - 1)))) return false;
    }
  }

 private:
  // A mirror may have only main. A revision that has given bytes is the only one asked from then on.
  std::optional<Refusal> attempt(Words& revisions, Clock::duration patience) {
    std::optional<Refusal> failure;
    for (const std::string& revision : Words(revisions)) {
      const double before = position;
      failure = request(revision, patience);
      if (position > before) revisions = {revision};
      if (!failure || stopped_ || may_pass_ || status_ == 429 || position > before) break;
    }
    return failure;
  }

  bool pause(Clock::duration time) {
    for (const auto end = Clock::now() + time; Clock::now() < end; std::this_thread::sleep_for(kFirstPause / 10)) {
      if (!progress_(position, true)) return false;
    }
    return true;
  }

  std::optional<Refusal> request(const std::string& revision, Clock::duration patience) {
    curl_.reset(curl_easy_init());
    CURL* curl = curl_.get();
    curl_easy_setopt(curl, CURLOPT_URL, (hub_address() + "/" + model_ + "/resolve/" + revision + "/" + file_).c_str());
    for (const CURLoption flag : {CURLOPT_FOLLOWLOCATION, CURLOPT_FAILONERROR, CURLOPT_NOSIGNAL})
      curl_easy_setopt(curl, flag, 1L);
    if (const char* bundle = certificates()) curl_easy_setopt(curl, CURLOPT_CAINFO, bundle);
    if (!take) curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    if (position > 0)
      curl_easy_setopt(curl, CURLOPT_RANGE, (std::to_string(static_cast<std::uint64_t>(position)) + "-").c_str());
    const curl_write_callback on_bytes = [](char* bytes, std::size_t, std::size_t size, void* self) {
      return static_cast<HubRequest*>(self)->receive({bytes, size}) ? size : 0;
    };
    const curl_xferinfo_callback on_tick = [](void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
      return static_cast<HubRequest*>(self)->goes_on() ? 0 : 1;
    };
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
    for (const CURLoption data : {CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA}) curl_easy_setopt(curl, data, this);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    patience_ = patience;
    heard_at_ = Clock::now();
    next_.reset();
    return failure_of(curl_easy_perform(curl));
  }

  std::optional<Refusal> failure_of(CURLcode result) {
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status_);
    curl_off_t stated = 0;
    curl_easy_getinfo(curl_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &stated);
    length = static_cast<double>(stated);
    may_pass_ = false;
    if (refusal_) return std::exchange(refusal_, std::nullopt);
    const Facts facts{
        {"source", hub_host()}, {"status", std::to_string(status_)}, {"cause", curl_easy_strerror(result)}};
    if (result == CURLE_HTTP_RETURNED_ERROR) {
      may_pass_ = status_ >= 500 || status_ == 408;
      if (status_ == 416) return Refusal(name_, "download-short", facts);
      return Refusal(name_, status_ == 401 || status_ == 404 ? "download-missing" : "download-refused", facts);
    }
    may_pass_ = true;
    if (result == CURLE_ABORTED_BY_CALLBACK) return Refusal(name_, "download-stalled", facts);
    if (result != CURLE_OK) return Refusal(name_, "download-cut", facts);
    if (take && next_.value_or(0) < std::max(position, least)) return Refusal(name_, "download-short", facts);
    return std::nullopt;
  }

  // An exception must not pass through libcurl, so a refusal waits in `refusal_`.
  bool receive(std::string_view bytes) try {
    heard_at_ = Clock::now();
    if (!next_) {
      curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status_);
      // A server that cannot go on from the middle sends the file from its start.
      next_ = status_ == 206 ? position : 0;
      if (*next_ == 0) check_file_start(name_, bytes);
    }
    const auto size = static_cast<double>(bytes.size());
    const double known = std::min(size, position - *next_);
    if (known < size) take(bytes.substr(static_cast<std::size_t>(known)));
    *next_ += size;
    position = std::max(position, *next_);
    return true;
  } catch (const Refusal& refusal) {
    refusal_ = refusal;
    return false;
  }

  bool goes_on() {
    const Clock::duration quiet = Clock::now() - heard_at_;
    stopped_ = stopped_ || !progress_(position, quiet > kQuiet || (!next_ && patience_ > kFirstPatience));
    return !stopped_ && quiet < patience_;
  }

  std::string model_;
  std::string file_;
  std::string name_;
  DownloadProgress progress_;
  bool stopped_ = false;

  // The rest are about the latest request.
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_{nullptr, curl_easy_cleanup};
  Clock::duration patience_{};
  Clock::time_point heard_at_;
  std::optional<double> next_;  // the place in the file of the answer's next byte, once its first has come
  long status_ = 0;
  bool may_pass_ = false;  // whether its failure is worth another try
  std::optional<Refusal> refusal_;
};

}  // namespace

std::string hub_host() {
  const std::string address = hub_address();
  return split(address.substr(address.find("://") == std::string::npos ? 0 : address.find("://") + 3), '/').front();
}

std::optional<double> size_on_hub(const std::string& model, const std::string& file, const DownloadProgress& progress) {
  HubRequest request(model, file, progress);
  return request.run() ? std::optional(std::max(request.length, 1.0)) : std::nullopt;
}

std::optional<double> read_from_hub(const std::string& model, const std::string& file, double start, double least,
                                    const std::function<void(std::string_view)>& take,
                                    const DownloadProgress& progress) {
  HubRequest request(model, file, progress);
  request.take = take;
  request.position = start;
  request.least = least;
  return request.run() ? std::optional(request.position) : std::nullopt;
}

}  // namespace dikkat
