#include <algorithm>
#include <numbers>

#include <Eigen/Geometry>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fanpose/geometry/rotation.h"
#include "fanpose/io/mocap/little_endian.h"
#include "fanpose/io/mocap/marker_files.h"

namespace fanpose {
namespace {

/// Where a unit ball is drawn, in metres.
struct BallPlace {
  Vector3d translation = Vector3d::Zero();
  Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
  Vector3d scale = Vector3d::Zero();
};

class GlbBuilder {
 public:
  GlbBuilder() {
    const size_t ball = add_accessor(ball_triangles(), "VEC3", true);
    // By Side: white, orange and blue, in linear light.
    for (const auto& colour :
         {std::array{0.8, 0.8, 0.8, 1.0}, {0.79, 0.35, 0.0, 1.0}, {0.09, 0.46, 0.81, 1.0}}) {
      const nlohmann::json primitive = {{"attributes", {{"POSITION", ball}, {"NORMAL", ball}}},
                                        {"material", json_["materials"].size()}};
      json_["meshes"].push_back({{"primitives", {primitive}}});
      json_["materials"].push_back(
          {{"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}}});
    }
  }

  /// A column for each element.
  size_t add_accessor(const Eigen::MatrixXf& values, const char* type, bool is_vertices = false) {
    constexpr int kFloat = 5126;
    constexpr int kArrayBuffer = 34962;
    const size_t index = json_["accessors"].size();
    json_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", sizeof(float) * values.size()}});
    if (is_vertices) json_["bufferViews"].back()["target"] = kArrayBuffer;
    json_["accessors"].push_back({{"bufferView", index},
                                  {"componentType", kFloat},
                                  {"count", values.cols()},
                                  {"type", type},
                                  {"min", list_of(values.rowwise().minCoeff())},
                                  {"max", list_of(values.rowwise().maxCoeff())}});
    buffer_.append(reinterpret_cast<const char*>(values.data()), sizeof(float) * values.size());
    return index;
  }

  /// Through a gap, which has no scale, the ball waits where it was last seen.
  size_t add_ball(const std::string& name, Side side, size_t times, const std::vector<BallPlace>& places) {
    const Eigen::Index count = std::ssize(places);
    Eigen::MatrixXf translations(3, count);
    Eigen::MatrixXf rotations(4, count);
    Eigen::MatrixXf scales(3, count);
    const auto is_shown = [](const BallPlace& place) { return !place.scale.isZero(); };
    const auto first_shown = std::ranges::find_if(places, is_shown);
    BallPlace shown = first_shown != places.end() ? *first_shown : BallPlace();
    for (Eigen::Index sample = 0; sample < count; ++sample) {
      if (is_shown(places[sample])) shown = places[sample];
      translations.col(sample) = shown.translation.cast<float>();
      rotations.col(sample) = shown.rotation.coeffs().cast<float>();
      scales.col(sample) = places[sample].scale.cast<float>();
    }
    const size_t node = add_node({{"name", name},
                                  {"mesh", static_cast<int>(side)},
                                  {"translation", list_of(translations.col(0))},
                                  {"rotation", list_of(rotations.col(0))},
                                  {"scale", list_of(scales.col(0))}});
    add_channel(node, "translation", times, add_accessor(translations, "VEC3"), "LINEAR");
    add_channel(node, "rotation", times, add_accessor(rotations, "VEC4"), "LINEAR");
    add_channel(node, "scale", times, add_accessor(scales, "VEC3"), "STEP");
    return node;
  }

  void add_person(const std::string& name, const std::vector<size_t>& balls) {
    const size_t node = add_node({{"name", name}, {"children", balls}});
    json_["scenes"][0]["nodes"].push_back(node);
  }

  std::string finish() {
    json_["buffers"][0]["byteLength"] = buffer_.size();
    const std::string text = padded(json_.dump(), 4, ' ');
    const std::string chunks = bytes_of<uint32_t>(text.size()) + "JSON" + text +
                               bytes_of<uint32_t>(buffer_.size()) + "BIN" + '\0' + buffer_;
    return "glTF" + bytes_of<uint32_t, uint32_t>(2, 12 + chunks.size()) + chunks;
  }

 private:
  static std::vector<float> list_of(const Eigen::VectorXf& values) { return {values.begin(), values.end()}; }

  static Eigen::MatrixXf ball_triangles() {
    constexpr int kRings = 8;
    constexpr double kStep = std::numbers::pi / kRings;
    Eigen::MatrixXf corners(3, 12 * kRings * kRings);
    Eigen::Index count = 0;
    for (int ring = 0; ring < kRings; ++ring) {
      for (int slice = 0; slice < 2 * kRings; ++slice) {
        for (const auto& [down, round] : {std::pair{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}}) {
          const double polar = (ring + down) * kStep;
          const double bearing = (slice + round) * kStep;
          corners.col(count++) = Vector3d(std::sin(polar) * std::cos(bearing), std::cos(polar),
                                          std::sin(polar) * std::sin(bearing))
                                     .cast<float>();
        }
      }
    }
    return corners;
  }

  size_t add_node(nlohmann::json node) {
    json_["nodes"].push_back(std::move(node));
    return json_["nodes"].size() - 1;
  }

  void add_channel(size_t node, const char* path, size_t times, size_t values, const char* interpolation) {
    nlohmann::json& animation = json_["animations"][0];
    const size_t sampler = animation["samplers"].size();
    animation["channels"].push_back({{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
    animation["samplers"].push_back({{"input", times}, {"output", values}, {"interpolation", interpolation}});
  }

  nlohmann::json json_ = {{"asset", {{"version", "2.0"}, {"generator", "fanpose"}}}, {"scene", 0}};
  std::string buffer_;
};

/// A ball if both ends are one joint, and else a spindle between them. Inferred joints halve the radius.
std::vector<BallPlace> places_between(const PointSequence& take, int start, int end) {
  constexpr double kJointRadiusM = 0.03;
  constexpr double kBoneRadiusM = 0.022;
  std::vector<BallPlace> places(take.samples.size());
  for (size_t sample = 0; sample < places.size(); ++sample) {
    const Pose& pose = take.samples[sample];
    if (!pose[start] || !pose[end]) continue;
    const Vector3d half = (*pose[end] - *pose[start]) / 2000;
    places[sample].translation = *pose[start] / 1000 + half;
    places[sample].scale =
        start == end ? Vector3d::Constant(kJointRadiusM) : Vector3d(kBoneRadiusM, half.norm(), kBoneRadiusM);
    if (take.is_inferred(sample, start) || take.is_inferred(sample, end))
      places[sample].scale.array() *= Eigen::Array3d(0.5, start == end ? 0.5 : 1, 0.5);
    if (!half.isZero())
      places[sample].rotation = compute_shortest_rotation(Vector3d::UnitY(), half).normalized();
  }
  return places;
}

/// A player holds a channel's first and last value, so a person who is absent at the animation's start or end
/// needs a gap there.
PointSequence pad_with_gaps(PointSequence sequence, double start_seconds, double end_seconds) {
  const auto insert_gap = [&](ptrdiff_t index, double timestamp_seconds) {
    sequence.timestamps_seconds.insert(sequence.timestamps_seconds.begin() + index, timestamp_seconds);
    sequence.samples.insert(sequence.samples.begin() + index, Pose(sequence.names.size()));
    if (!sequence.residuals_mm.empty()) sequence.residuals_mm.emplace(sequence.residuals_mm.begin() + index);
  };
  if (const double last = sequence.timestamps_seconds.back(); last < end_seconds)
    insert_gap(std::ssize(sequence.samples), last + 1 / sequence.rate_hz);
  if (sequence.timestamps_seconds.front() > start_seconds) insert_gap(0, start_seconds);
  return sequence;
}

}  // namespace

std::string format_glb(std::span<const PointSequence> people, const Skeleton& skeleton) {
  double start_seconds = INFINITY;
  double end_seconds = -INFINITY;
  for (const PointSequence& person : people) {
    start_seconds = std::min(start_seconds, person.timestamps_seconds.front());
    end_seconds = std::max(end_seconds, person.timestamps_seconds.back());
  }
  GlbBuilder glb;
  for (size_t person = 0; person < people.size(); ++person) {
    const PointSequence take = pad_with_gaps(people[person], start_seconds, end_seconds);
    const Eigen::Map<const Eigen::RowVectorXd> seconds(take.timestamps_seconds.data(),
                                                       std::ssize(take.timestamps_seconds));
    const size_t times = glb.add_accessor((seconds.array() - start_seconds).cast<float>(), "SCALAR");
    std::vector<size_t> balls;
    for (int index = 0; index < skeleton.size(); ++index) {
      const Joint& joint = skeleton.joints[index];
      balls.push_back(glb.add_ball(joint.name, joint.side(), times, places_between(take, index, index)));
      if (joint.parent >= 0)
        balls.push_back(glb.add_ball(joint.name + "_bone", joint.side(), times,
                                     places_between(take, joint.parent, index)));
    }
    glb.add_person(fmt::format("person_{}", person), balls);
  }
  return glb.finish();
}

}  // namespace fanpose
