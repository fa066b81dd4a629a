#include "fanpose/report/statistics_json.h"

#include <fmt/format.h>

#include "fanpose/body/upright.h"
#include "fanpose/report/report_folder.h"

namespace fanpose {
namespace {

using nlohmann::json;

json list_of(const auto& numbers) { return std::vector<double>(numbers.begin(), numbers.end()); }

json tracks_of(const std::map<int, Series>& all, const std::vector<std::string>& names) {
  json tracks = json::array();
  for (const auto& [id, series] : all) {
    json track = {{"id", id}, {"first", series.first}};
    for (size_t column = 0; column < series.columns.size(); ++column) {
      const std::vector<float>& values = series.columns[column];
      track["series"][names[column]] =
          base64({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
    }
    tracks.push_back(std::move(track));
  }
  return tracks;
}

json table_of(const std::string& kind, const std::vector<std::string>& names,
              std::span<const Tally> tallies) {
  const std::vector<std::pair<const char*, Mean Tally::*>> columns = {
      {"error, mm", &Tally::error_mm},        {"uncertainty, mm", &Tally::uncertainty_mm},
      {"confidence, %", &Tally::confidence},  {"seen, %", &Tally::seen},
      {"inferred, %", &Tally::inferred},      {"reprojection, px", &Tally::reprojection_px},
      {"chosen, %", &Tally::chosen},          {"overruled, %", &Tally::overruled},
      {"sides corrected, %", &Tally::swapped}};
  json table = {{"columns", json::array({kind})}};
  for (const std::string& name : names) table["rows"].push_back(json::array({name}));
  for (const auto& column : columns) {
    if (std::ranges::none_of(tallies, [&](const Tally& tally) { return (tally.*column.second).count > 0; }))
      continue;
    table["columns"].push_back(column.first);
    for (size_t row = 0; row < names.size(); ++row)
      table["rows"][row].push_back((tallies[row].*column.second).value().value_or(NAN));
  }
  return table;
}

json facts_of(const ReportStatistics& review) {
  json facts = {fmt::format("{} frame{}, {:.0f}% with a person", review.frames.size(),
                            review.frames.size() == 1 ? "" : "s",
                            std::floor(review.with_person.value().value()))};
  if (const auto share = review.certified.value())
    facts.push_back(fmt::format("{:.0f}% certified", std::floor(*share)));
  if (const auto error = review.overall.reprojection_px.value())
    facts.push_back(fmt::format("reprojection {:.1f} px", *error));
  if (const auto error = review.overall.error_mm.value())
    facts.push_back(fmt::format("{:.1f} mm from the truth", *error));
  return facts;
}

}  // namespace

json to_json(const ReportStatistics& review, const PictureSheet& sheet,
             std::span<const size_t> chunk_starts) {
  const RunRecord& run = review.run;
  const Vector3d up = find_up(review.spines, run.cameras)
                          .value_or(review.spines.isZero() ? Vector3d(-run.cameras[0].rotation.row(1))
                                                           : review.spines.normalized());
  json report = {{"title", (run.take.empty() ? run.recording : fs::path(run.take)).filename().string()},
                 {"facts", facts_of(review)},
                 {"fps", run.fps.value_or(NAN)},
                 {"frames", review.frames},
                 {"chunkStarts", list_of(chunk_starts)},
                 {"hasPictures", !run.from_keypoints},
                 {"up", list_of(up)},
                 {"angles", json::array()},
                 {"people", tracks_of(review.people, review.column_names())},
                 {"truths", tracks_of(review.truths, review.column_names())},
                 {"jointTable", table_of("joint", run.skeleton.names(), review.joints)}};
  for (const Joint& joint : run.skeleton.joints)
    report["joints"].push_back({{"name", joint.name}, {"parent", joint.parent}});
  for (const int hinge : review.hinges) report["angles"].push_back(run.skeleton.joints[hinge].name);
  std::vector<std::string> names;
  for (const Camera& camera : run.cameras) {
    const cv::Rect& tile = sheet.tiles()[names.size()];
    report["cameras"].push_back({{"name", names.emplace_back(camera.name)},
                                 {"size", {camera.width_px, camera.height_px}},
                                 {"intrinsics", list_of(camera.intrinsics.reshaped<Eigen::RowMajor>())},
                                 {"rotation", list_of(camera.rotation.reshaped<Eigen::RowMajor>())},
                                 {"centre", list_of(camera.centre())},
                                 {"lens", camera.lens.coefficients},
                                 {"fisheye", camera.lens.fisheye},
                                 {"tile", {tile.x, tile.y, tile.width, tile.height}}});
  }
  report["cameraTable"] = table_of("camera", names, review.cameras);
  return report;
}

}  // namespace fanpose
