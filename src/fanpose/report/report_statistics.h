#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "fanpose/evaluation/errors.h"
#include "fanpose/io/results/poses_csv.h"
#include "fanpose/io/results/run_yaml.h"
#include "fanpose/scene/person.h"

namespace fanpose {

struct Mean {
  double sum = 0;
  size_t count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  [[nodiscard]] std::optional<double> value() const { return ratio(sum, count); }
};

/// What one person's frame says, without the candidates.
struct PersonDiagnostics {
  struct Part {
    float reprojection_px = NAN;  ///< NaN unless it is chosen, and its joint is seen
    bool is_chosen = false;
    bool is_swapped = false;
    bool is_overruled = false;
  };

  int id = 0;
  Pose pose;
  std::vector<JointStatus> status;
  std::optional<SolverSummary> solver;
  std::vector<std::optional<double>> uncertainty_mm;
  std::vector<std::optional<double>> confidence;
  std::vector<Part> parts;  ///< view by view

  static PersonDiagnostics of(const PersonResult& person, std::span<const Camera> cameras);
};

/// Of a joint, a camera or a whole recording. The shares are of 100.
struct Tally {
  Mean error_mm;
  Mean uncertainty_mm;
  Mean confidence;
  Mean reprojection_px;
  Mean seen;
  Mean inferred;
  Mean chosen;
  Mean swapped;
  Mean overruled;

  void add(const PersonDiagnostics::Part& part);
};

/// Named numbers for each frame from a person's first to their last; NaN where there is none.
struct Series {
  size_t first = 0;
  std::vector<std::vector<float>> columns;
};

/// A whole recording's results, boiled down to series and tallies.
struct ReportStatistics {
  ReportStatistics(const RunRecord& record, std::span<const PointSequence> true_people);

  /// In order of time.
  void add(FrameNumber frame, std::span<const PersonDiagnostics> people_diagnostics);

  /// Of the series' columns; the truths' lack the last ones.
  [[nodiscard]] std::vector<std::string> column_names() const;

  const RunRecord& run;
  std::span<const PointSequence> truth;
  std::vector<int> hinges;
  std::vector<FrameNumber> frames;
  std::map<int, Series> people;
  std::map<int, Series> truths;
  std::vector<Tally> joints;
  std::vector<Tally> cameras;
  Tally overall;
  Mean with_person;  ///< of 100 frames
  Mean certified;    ///< of 100 graphs
  Mean capped_mm;    ///< where a true joint that is missing counts too
  Vector3d spines = Vector3d::Zero();
  std::string angles_csv;

 private:
  void add_person(const PersonDiagnostics& diagnostics, const Pose* true_pose, std::optional<int> true_id);
  [[nodiscard]] std::vector<std::optional<double>> pose_columns(const Pose& pose) const;
  void append(std::map<int, Series>& all, int id, std::span<const std::optional<double>> row) const;
};

}  // namespace fanpose
