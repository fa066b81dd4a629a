#include "fanpose/io/results/frames_jsonl.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace fanpose {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson person_to_json(const PersonResult& person, std::span<const Camera> cameras,
                           const Skeleton& skeleton) {
  const auto rounded = [](double pixels) { return std::round(pixels * 100) / 100; };
  OrderedJson json = {
      {"person", person.id}, {"energy", nullptr}, {"lower_bound", nullptr}, {"certified", nullptr}};
  if (person.solver) {
    json["energy"] = person.solver->energy;
    json["lower_bound"] = person.solver->lower_bound;
    json["certified"] = person.solver->certified;
  }
  for (size_t view = 0; view < cameras.size(); ++view) {
    OrderedJson& parts = json["views"][cameras[view].name];
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const Candidate* choice = person.views[view].parts[joint].get_selected();
      parts[skeleton.joints[joint].name] =
          choice != nullptr ? OrderedJson{rounded(choice->pixel.x()), rounded(choice->pixel.y())} : nullptr;
    }
  }
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    json["status"][skeleton.joints[joint].name] = kStatusNames[static_cast<size_t>(person.status[joint])];
  }
  for (const auto& [key, values, scale] : {std::tuple("confidence", &person.confidence, 1e6),
                                           std::tuple("uncertainty_mm", &person.uncertainty_mm, 10.0)}) {
    OrderedJson& joints = json[key];
    for (size_t joint = 0; joint < values->size(); ++joint)
      joints[skeleton.joints[joint].name] = std::round((*values)[joint].value_or(NAN) * scale) / scale;
  }
  return json;
}

}  // namespace

std::string frames_jsonl_line(const FrameResult& result, std::span<const Camera> cameras,
                              const Skeleton& skeleton) {
  OrderedJson line = {{"frame", result.frame}, {"people", OrderedJson::array()}};
  for (const PersonResult& person : result.people)
    line["people"].push_back(person_to_json(person, cameras, skeleton));
  return line.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace fanpose
