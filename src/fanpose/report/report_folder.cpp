#include "fanpose/report/report_folder.h"

#include <fmt/format.h>

extern "C" {
#include <libavutil/base64.h>
}
#include "fanpose/base/installation.h"

namespace fanpose {

std::string base64(std::string_view bytes) {
  std::string text(AV_BASE64_SIZE(bytes.size()), 0);
  av_base64_encode(text.data(), static_cast<int>(text.size()), reinterpret_cast<const uint8_t*>(bytes.data()),
                   static_cast<int>(bytes.size()));
  text.pop_back();
  return text;
}

bool has_viewer() { return fs::exists(library_folder() / "viewer" / "report.html"); }

void write_report_chunk(const ResultDirectory& results, size_t chunk, const ResultDirectory& output) {
  write_bytes(output.report_file(fmt::format("{}.js", chunk)),
              fmt::format("chunks[{}] = \"{}\";\n", chunk,
                          base64(read_bytes(results.chunk(chunk), kMaxLargeFileBytes))));
}

void write_report_page(const ResultDirectory& results, std::string_view variable,
                       const nlohmann::json& data) {
  const auto built = [](const char* name) {
    return read_bytes(library_folder() / "viewer" / name, kMaxSmallFileBytes);
  };
  // A script of its own, since within the page a name could close the tag.
  write_bytes(results.report_file("data.js"),
              fmt::format("window.{} = {};\n", variable,
                          data.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)));
  for (const char* name : {"viewer.js", "viewer.css"}) write_bytes(results.report_file(name), built(name));
  write_bytes(results.report(), built("report.html"));
}

}  // namespace fanpose
