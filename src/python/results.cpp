#include <cstdint>

#include "fanpose/base/error.h"
#include "fanpose/pipeline/stored_results.h"
#include "python/bindings.h"

namespace fanpose::python {
namespace {

enum class Shape : uint8_t { kRows, kJoints, kPoints, kPixels };

/// A property that views a column, and keeps its owner alive.
template <typename Value>
auto column(std::vector<Value> Poses::* values, Shape kind) {
  return [=](const py::object& owner) {
    const auto& poses = owner.cast<const Poses&>();
    const size_t rows = poses.frame.size();
    const size_t joints = poses.joints.size();
    const std::array<std::vector<size_t>, 4> shapes = {
        {{rows}, {rows, joints}, {rows, joints, 3}, {rows, poses.cameras.size(), joints, 2}}};
    using Element = std::conditional_t<std::is_same_v<Value, uint8_t>, bool, Value>;
    return py::array(py::dtype::of<Element>(), shapes[static_cast<size_t>(kind)],
                     static_cast<const void*>((poses.*values).data()), owner);
  };
}

Poses load(const fs::path& folder) {
  const std::vector<ResultDirectory> found = ResultDirectory::find_all(folder);
  if (found[0].path() != folder)
    throw InputError(folder, "is a batch; load one recording's results, such as " + found[0].path().string());
  const StoredResults results(found[0]);
  Poses poses(results.run.cameras, results.run.skeleton, results.run.fps);
  run_interruptibly([&](Interruption interruption) {
    results.for_each_frame([&](const FrameResult& result) {
      interruption.check();
      poses.add(result.frame, result.people);
    });
  });
  return poses;
}

}  // namespace

Poses::Poses(std::span<const Camera> rig, const Skeleton& skeleton, std::optional<double> rate)
    : joints(skeleton.names()), cameras(rig.size()), fps(rate) {
  std::ranges::transform(rig, cameras.begin(), &Camera::name);
}

void Poses::add(FrameNumber number, std::span<const PersonResult> people) {
  for (const PersonResult& one : people) {
    frame.push_back(number);
    person.push_back(one.id);
    for (size_t joint = 0; joint < joints.size(); ++joint) {
      const Vector3d point = one.pose_mm[joint].value_or(Vector3d::Constant(NAN));
      points_mm.insert(points_mm.end(), point.begin(), point.end());
      seen.push_back(one.status[joint] == JointStatus::kSeen ? 1 : 0);
      confidence.push_back(one.confidence.empty() ? NAN : one.confidence[joint].value_or(NAN));
      uncertainty_mm.push_back(one.uncertainty_mm.empty() ? NAN : one.uncertainty_mm[joint].value_or(NAN));
    }
    for (const ViewObservation& view : one.views) {
      for (const PartObservation& part : view.parts) {
        const Vector2d pixel =
            part.get_selected() != nullptr ? part.get_selected()->pixel : Vector2d::Constant(NAN);
        pixels.insert(pixels.end(), pixel.begin(), pixel.end());
      }
    }
    const SolverSummary solver = one.solver.value_or(SolverSummary{NAN, NAN});
    energy.push_back(solver.energy);
    lower_bound.push_back(solver.lower_bound);
    certified.push_back(solver.certified ? 1 : 0);
  }
}

void bind_results(py::module_& module) {
  py::class_<Poses>(module, "Poses",
                    "Arrays with a row for each person of each frame. What is missing is NaN.")
      .def("__len__", [](const Poses& poses) { return poses.frame.size(); })
      .def_readonly("joints", &Poses::joints)
      .def_readonly("cameras", &Poses::cameras)
      .def_readonly("fps", &Poses::fps)
      .def_property_readonly("frame", column(&Poses::frame, Shape::kRows))
      .def_property_readonly("person", column(&Poses::person, Shape::kRows))
      .def_property_readonly("points_mm", column(&Poses::points_mm, Shape::kPoints),
                             "By row, joint and axis.")
      .def_property_readonly("pixels", column(&Poses::pixels, Shape::kPixels),
                             "By row, camera, joint and axis.")
      .def_property_readonly("seen", column(&Poses::seen, Shape::kJoints),
                             "A joint with a point that is not seen is inferred.")
      .def_property_readonly("confidence", column(&Poses::confidence, Shape::kJoints))
      .def_property_readonly("uncertainty_mm", column(&Poses::uncertainty_mm, Shape::kJoints))
      .def_property_readonly("energy", column(&Poses::energy, Shape::kRows))
      .def_property_readonly("lower_bound", column(&Poses::lower_bound, Shape::kRows))
      .def_property_readonly("certified", column(&Poses::certified, Shape::kRows));
  module.def("load", &load, "Reads one recording's results.", "results"_a);
}

}  // namespace fanpose::python
