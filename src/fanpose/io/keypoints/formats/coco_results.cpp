#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/keypoints/keypoint_format.h"
#include "fanpose/io/keypoints/keypoint_table.h"
#include "fanpose/io/text/header_text.h"
#include "fanpose/io/text/json_file.h"

namespace fanpose {
namespace {

/// An array of COCO results, as AlphaPose also writes. An image_id is a frame's number, or a file name that
/// contains it.
std::unique_ptr<KeypointSource> open_coco_results(std::span<const fs::path> files) {
  const fs::path& file = files.front();
  constexpr uintmax_t kMaxCocoBytes = 512 << 20;
  const nlohmann::json document = read_json(file, kMaxCocoBytes);
  if (!document.is_array()) throw InputError(file, "is not a list of COCO results");

  std::map<std::string, KeypointFrame> images;
  for (const nlohmann::json& result : document) {
    const nlohmann::json& id = member(result, "image_id");
    const int64_t number = whole_number(id.is_number() ? id.get<double>() : -1).value_or(-1);
    if (!id.is_string() && number < 0)
      throw InputError(file, "a result has no image_id that is a frame's number or a file's name");
    if (const nlohmann::json& category = member(result, "category_id");
        !category.is_null() && category != 1 && category != 0)
      continue;
    add_person_keypoints(images[number >= 0 ? std::to_string(number) : id.get<std::string>()],
                         parse_keypoint_triples(numbers_of(member(result, "keypoints")), file), file);
  }

  std::vector<std::string> names;
  names.reserve(images.size());
  for (const auto& [name, frame] : images) names.push_back(name);
  std::map<FrameNumber, KeypointFrame> frames;
  for (const auto& [frame, name] : number_names(names, file)) frames[frame] = std::move(images[name]);
  return make_keypoint_table(file, frames);
}

bool matches_coco_header(std::string_view bytes) {
  const HeaderText header(bytes);
  return header.contains_any("\"image_id\"") && header.contains_any("\"keypoints\"");
}

}  // namespace

KeypointFormat describe_coco_results_format() {
  return {.name = "COCO results",
          .extensions = {".json"},
          .matches_header = matches_coco_header,
          .open_source = open_coco_results};
}

}  // namespace fanpose
