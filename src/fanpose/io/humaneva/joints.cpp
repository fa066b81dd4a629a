#include "fanpose/io/humaneva/joints.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Geometry>

#include "fanpose/base/error.h"
#include "fanpose/base/names.h"
#include "fanpose/base/text.h"
#include "fanpose/io/mocap/marker_files.h"

namespace fanpose {
namespace {

/// The first label that holds the name, since labels may start with the subject's.
std::optional<size_t> find_label(const PointSequence& take, std::string_view name) {
  const auto found =
      std::ranges::find_if(take.names, [&](const std::string& label) { return contains(label, name); });
  return found == take.names.end() ? std::nullopt : std::optional<size_t>(found - take.names.begin());
}

size_t require_label(const PointSequence& take, std::string_view name, const fs::path& file,
                     size_t followers = 0) {
  const std::optional<size_t> index = find_label(take, name);
  if (!index || *index + followers >= take.names.size())
    throw InputError(file, fmt::format("lacks the Plug-in Gait point {}", name));
  return *index;
}

fs::path find_mocap(const fs::path& folder, const std::string& name) {
  for (const char* extension : {".c3d", ".mat"}) {
    if (const std::optional<fs::path> file = find_entry(folder, name + extension)) return *file;
  }
  throw InputError(
      folder,
      fmt::format("has no {0}.c3d or {0}.mat; the release withholds the truth of its test takes", name));
}

PointSequence read_mocap(const fs::path& file) {
  return extension_of(file) == ".mat" ? read_marker_mat(file) : read_c3d(file);
}

double mean_shoulder_distance(const fs::path& file) {
  const PointSequence take = read_mocap(file);
  const size_t left = require_label(take, "LSHO", file);
  const size_t right = require_label(take, "RSHO", file);
  double sum = 0;
  double count = 0;
  for (const Pose& sample : take.samples) {
    if (!sample[left] || !sample[right]) continue;
    sum += (*sample[left] - *sample[right]).norm();
    ++count;
  }
  if (count == 0) throw InputError(file, "has no frame with both shoulder markers");
  return sum / count;
}

/// A moment between two samples. A point that either lacks is NaN.
struct MocapMoment {
  const PointSequence& take;
  const fs::path& file;
  std::array<const Pose*, 2> samples;
  double share = 0;

  [[nodiscard]] Vector3d raw(size_t sample, const std::string& name, size_t follower = 0) const {
    return (*samples[sample])[require_label(take, name, file, follower) + follower].value_or(
        Vector3d::Constant(NAN));
  }
  [[nodiscard]] Vector3d point(const std::string& name) const {
    return (1 - share) * raw(0, name) + share * raw(1, name);
  }
  [[nodiscard]] double distance(const std::string& from, const std::string& to) const {
    return ((raw(0, from) - raw(0, to)).norm() + (raw(1, from) - raw(1, to)).norm()) / 2;
  }

  /// A segment is its origin followed by points on its Z, X and Y axes.
  [[nodiscard]] Vector3d axis(const std::string& origin, size_t follower) const {
    const Vector3d before = (raw(0, origin, follower) - raw(0, origin)).normalized();
    const Vector3d after = (raw(1, origin, follower) - raw(1, origin)).normalized();
    const Vector3d normal = before.cross(after);
    return Eigen::AngleAxisd(share * std::atan2(normal.norm(), before.dot(after)), normal.normalized()) *
           before;
  }
  [[nodiscard]] Vector3d z(const std::string& origin) const { return axis(origin, 1); }
  [[nodiscard]] Vector3d x(const std::string& origin) const { return axis(origin, 2); }
  /// Z, leant towards X.
  [[nodiscard]] Vector3d leaning(const std::string& origin, double angle) const {
    return std::cos(angle) * z(origin) + std::sin(angle) * x(origin);
  }
};

void add_limbs(const MocapMoment& moment, const std::string& side, double shoulder_offset_mm,
               std::map<std::string, HumanEvaJoints::Ends>& joints) {
  const auto add = [&](const char* joint, const Vector3d& upper, const Vector3d& lower) {
    joints[to_lower(side) + joint] = {upper, lower};
  };
  const Vector3d hip = moment.point(side + "FEP");
  const Vector3d knee = moment.point(side + "FEO");
  const Vector3d ankle = knee - moment.distance(side + "FEO", side + "TIO") * moment.z(side + "TIO");
  add("_hip", hip, hip);
  add("_knee", hip - moment.distance(side + "FEP", side + "FEO") * moment.z(side + "FEO"), knee);
  add("_ankle", ankle, ankle);

  const double upper_arm = moment.distance(side + "CLO", side + "HUO");
  const double lean = std::atan2(shoulder_offset_mm / 2, upper_arm);
  const Vector3d shoulder = moment.point(side + "CLO");
  const Vector3d upper_elbow = shoulder - upper_arm * moment.leaning(side + "HUO", lean);
  const Vector3d lower_elbow =
      upper_elbow + moment.point(side + "HUO") - shoulder + upper_arm * moment.z(side + "HUO");
  const Vector3d wrist =
      lower_elbow - moment.distance(side + "HUO", side + "RAO") * moment.leaning(side + "RAO", -lean);
  add("_shoulder", shoulder, shoulder);
  add("_elbow", upper_elbow, lower_elbow);
  add("_wrist", wrist, wrist);
}

}  // namespace

HumanEvaJoints::HumanEvaJoints(const HumanEvaTake& take, const std::optional<fs::path>& mocap_file)
    : take_(take) {
  constexpr double kMarkerRadiusMm = 7;
  const fs::path folder =
      find_entry(take.subject_folder, "Mocap_Data").value_or(take.subject_folder / "Mocap_Data");
  file_ = mocap_file ? *mocap_file : find_mocap(folder, take.name);
  markers_ = read_mocap(file_);
  half_shoulder_width_mm_ = mean_shoulder_distance(find_mocap(folder, "Static")) / 2 - kMarkerRadiusMm;

  fs::path measurements = folder / (take.subject_folder.filename().string() + ".mp");
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (!fs::exists(measurements) && extension_of(entry.path()) == ".mp") measurements = entry.path();
  }
  measurements_ = read_mp(measurements);
  if (!measurements_.contains("lshoulderoffset") || !measurements_.contains("rshoulderoffset"))
    throw InputError(measurements, "needs $LShoulderOffset and $RShoulderOffset");

  std::vector<std::string> required = {"C7", "T10", "CLAV", "STRN", "RBAK"};
  for (const std::string_view marker :
       split_words("FHD BHD SHO UPA ELB FRM FRA WRA WRB FIN ASI PSI THI KNE TIB ANK HEE TOE")) {
    for (const char side : {'L', 'R'}) required.push_back(side + std::string(marker));
  }
  for (const std::string& name : required) {
    if (const std::optional<size_t> index = find_label(markers_, name)) required_markers_.push_back(*index);
  }
}

std::map<std::string, HumanEvaJoints::Ends> HumanEvaJoints::at(FrameNumber frame) const {
  constexpr double kPelvisSetbackMm = 50;
  constexpr double kHeadLengthMm = 316.103;
  const double sample = take_.mocap_sample(frame) - 1;
  if (sample < 0 || std::ceil(sample) >= static_cast<double>(markers_.samples.size())) return {};
  const MocapMoment moment{markers_,
                           file_,
                           {&markers_.samples[static_cast<size_t>(sample)],
                            &markers_.samples[static_cast<size_t>(std::ceil(sample))]},
                           sample - std::floor(sample)};
  if (!std::ranges::all_of(required_markers_, [&](size_t marker) {
        return (*moment.samples[0])[marker] && (*moment.samples[1])[marker];
      }))
    return {};

  const double torso = moment.distance("TRXO", "PELO");
  const Vector3d pelvis = moment.point("PELO") - kPelvisSetbackMm * moment.x("PELO");
  const Vector3d head = moment.point("TRXO") + kHeadLengthMm * moment.z("HEDO");
  std::map<std::string, Ends> joints = {
      {"pelvis", {pelvis, pelvis}},
      {"thorax",
       {pelvis + torso * moment.leaning("PELO", -std::atan2(half_shoulder_width_mm_ / 2, torso)),
        moment.point("TRXO")}},
      {"head_top", {head, head}}};
  add_limbs(moment, "L", measurements_.at("lshoulderoffset"), joints);
  add_limbs(moment, "R", measurements_.at("rshoulderoffset"), joints);
  const bool is_whole = std::ranges::all_of(
      joints, [](const auto& joint) { return (joint.second.upper + joint.second.lower).allFinite(); });
  return is_whole ? joints : std::map<std::string, Ends>();
}

std::map<std::string, double> read_mp(const fs::path& file) {
  const std::string text = read_text(file, kMaxSmallFileBytes);
  std::map<std::string, double> values;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> words = split_words(line, " \t=;");
    if (words.size() >= 2 && parse_number(words[1])) values[plain_name(words[0])] = *parse_number(words[1]);
  }
  return values;
}

}  // namespace fanpose
