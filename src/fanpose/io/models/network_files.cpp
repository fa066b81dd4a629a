#include "fanpose/io/models/network_files.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <curl/curl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fanpose/base/error.h"
#include "fanpose/base/installation.h"

extern "C" {
#include <libavutil/hash.h>
}

namespace fanpose {
namespace {

struct ShippedNetwork {
  std::string_view name;
  size_t bytes;
  std::string_view sha256;
};

constexpr const char* kPackageAddress =
    "https://registry.npmjs.org/@mediapipe/pose/-/pose-0.5.1675469404.tgz";
constexpr size_t kMaxPackageBytes = 64 << 20;
constexpr std::array<ShippedNetwork, 3> kShippedNetworks = {{
    {"pose_landmark_heavy.tflite", 27'709'200,
     "59e42d71bcd44cbdbabc419f0ff76686595fd265419566bd4009ef703ea8e1fe"},
    {"pose_landmark_full.tflite", 6'440'512,
     "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f"},
    {"pose_detection.tflite", 2'962'288, "a63c614bef30d35947f13be361820b1e4e3bec9cfeebf4d11216a18373108e85"},
}};

std::string sha256_of(std::string_view bytes) {
  AVHashContext* hash = nullptr;
  if (av_hash_alloc(&hash, "SHA256") < 0) throw std::bad_alloc();
  av_hash_init(hash);
  av_hash_update(hash, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  std::array<char, 2 * AV_HASH_MAX_SIZE + 1> digits{};
  av_hash_final_hex(hash, reinterpret_cast<uint8_t*>(digits.data()), digits.size());
  av_hash_freep(&hash);
  return digits.data();
}

std::string download_package() {
  constexpr long kPatienceSeconds = 30;
  std::string bytes;
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  const curl_write_callback append = [](char* data, size_t, size_t count, void* text) {
    return static_cast<std::string*>(text)->append(data, count).size() <= kMaxPackageBytes ? count : 0;
  };
  curl_easy_setopt(curl.get(), CURLOPT_URL, kPackageAddress);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &bytes);
  for (const CURLoption on : {CURLOPT_FOLLOWLOCATION, CURLOPT_FAILONERROR, CURLOPT_LOW_SPEED_LIMIT})
    curl_easy_setopt(curl.get(), on, 1L);
  for (const CURLoption limit : {CURLOPT_CONNECTTIMEOUT, CURLOPT_LOW_SPEED_TIME})
    curl_easy_setopt(curl.get(), limit, kPatienceSeconds);
  if (const CURLcode fault = curl_easy_perform(curl.get()); fault != CURLE_OK)
    throw std::runtime_error(
        fmt::format("cannot download {}: {}; get it elsewhere, and name its folder with --from",
                    kPackageAddress, curl_easy_strerror(fault)));
  return bytes;
}

/// The networks that a folder still lacks. They are known by their contents, whatever their files are called.
class Wanted {
 public:
  explicit Wanted(fs::path folder) : folder_(std::move(folder)) {
    std::ranges::copy_if(kShippedNetworks, std::back_inserter(missing_), [&](const ShippedNetwork& network) {
      const fs::path file = folder_ / network.name;
      return !fs::is_regular_file(file) || fs::file_size(file) != network.bytes ||
             sha256_of(read_bytes(file, network.bytes)) != network.sha256;
    });
  }

  [[nodiscard]] std::vector<std::string_view> names() const {
    std::vector<std::string_view> names(missing_.size());
    std::ranges::transform(missing_, names.begin(), &ShippedNetwork::name);
    return names;
  }

  void take_from_archive(const std::string& package) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                        archive_read_free);
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_format_tar(reader.get());
    archive_entry* entry = nullptr;
    if (archive_read_open_memory(reader.get(), package.data(), package.size()) != ARCHIVE_OK) return;
    while (archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK) {
      consider(archive_entry_size(entry), [&] {
        std::string bytes(archive_entry_size(entry), 0);
        archive_read_data(reader.get(), bytes.data(), bytes.size());
        return bytes;
      });
    }
  }

  void take_from_file(const fs::path& file) {
    if (!fs::is_regular_file(file) || fs::file_size(file) > kMaxPackageBytes) return;
    const auto read = [&] { return read_bytes(file, kMaxPackageBytes); };
    extension_of(file) == ".tgz" || extension_of(file) == ".gz" ? take_from_archive(read())
                                                                : consider(fs::file_size(file), read);
  }

 private:
  void consider(size_t size, const std::function<std::string()>& read) {
    const auto network = std::ranges::find(missing_, size, &ShippedNetwork::bytes);
    if (network == missing_.end()) return;
    const std::string bytes = read();
    if (sha256_of(bytes) != network->sha256) return;
    replace_file(folder_ / network->name, bytes);
    missing_.erase(network);
  }

  fs::path folder_;
  std::vector<ShippedNetwork> missing_;
};

}  // namespace

fs::path find_network(const fs::path& file) {
  const bool is_shipped =
      std::ranges::count(kShippedNetworks, file.filename().string(), &ShippedNetwork::name) > 0;
  return is_shipped && !fs::exists(file) ? cache_folder() / file.filename() : file;
}

std::vector<fs::path> fetch_networks(const fs::path& folder, const std::optional<fs::path>& source) {
  Wanted wanted(folder);
  if (source && !fs::exists(*source)) throw InputError(*source, "does not exist");
  if (source && fs::is_directory(*source)) {
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(*source, fs::directory_options::skip_permission_denied))
      wanted.take_from_file(entry.path());
  } else if (source) {
    wanted.take_from_file(*source);
  } else if (!wanted.names().empty()) {
    wanted.take_from_archive(download_package());
  }
  if (!wanted.names().empty())
    throw InputError(source.value_or(kPackageAddress),
                     fmt::format("has no intact {}", fmt::join(wanted.names(), " and no ")));
  std::vector<fs::path> files(kShippedNetworks.size());
  std::ranges::transform(kShippedNetworks, files.begin(),
                         [&](const ShippedNetwork& network) { return folder / network.name; });
  return files;
}

}  // namespace fanpose
