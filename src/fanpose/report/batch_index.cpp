#include "fanpose/report/batch_index.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "fanpose/base/median.h"

namespace fanpose {
namespace {

double usual_of(std::span<const BatchRow> rows, double BatchRow::* figure) {
  std::vector<double> values;
  for (const BatchRow& row : rows) {
    if (!std::isnan(row.*figure)) values.push_back(row.*figure);
  }
  return median(std::move(values)).value_or(NAN);
}

std::string faults_of(const BatchRow& row, double usual_mm, double usual_px) {
  std::vector<std::string> faults;
  if (row.with_person < 90) faults.emplace_back("nobody in many frames");
  if (row.certified < 100) faults.emplace_back("not all certified");
  if (row.inferred > 25) faults.emplace_back("many joints inferred");
  if (row.capped_mm > 2 * usual_mm) faults.emplace_back("over twice the usual error");
  if (row.reprojection_px > 2 * usual_px) faults.emplace_back("over twice the usual reprojection error");
  return fmt::to_string(fmt::join(faults, "; "));
}

}  // namespace

BatchRow BatchRow::of(std::string path, const ReportStatistics& review) {
  const auto figure = [](const Mean& mean) { return mean.value().value_or(NAN); };
  return {std::move(path),
          review.frames.size(),
          figure(review.with_person),
          figure(review.certified),
          figure(review.overall.inferred),
          figure(review.overall.reprojection_px),
          figure(review.capped_mm)};
}

nlohmann::json batch_index(const std::string& title, std::vector<BatchRow> rows) {
  const double usual_mm = usual_of(rows, &BatchRow::capped_mm);
  const double usual_px = usual_of(rows, &BatchRow::reprojection_px);
  std::ranges::stable_sort(rows, std::greater(), [&](const BatchRow& row) {
    return std::tuple(!faults_of(row, usual_mm, usual_px).empty(), std::fmax(row.capped_mm, 0),
                      std::fmax(row.reprojection_px, 0));
  });
  nlohmann::json batch = {{"title", title}};
  batch["table"]["columns"] = {"recording",   "frames",           "with a person, %", "certified, %",
                               "inferred, %", "reprojection, px", "capped error, mm", "what stands out"};
  for (const BatchRow& row : rows) {
    batch["links"].push_back(row.path);
    batch["table"]["rows"].push_back({row.path, std::to_string(row.frames), row.with_person, row.certified,
                                      row.inferred, row.reprojection_px, row.capped_mm,
                                      faults_of(row, usual_mm, usual_px)});
  }
  return batch;
}

}  // namespace fanpose
