#pragma once

#include <algorithm>
#include <array>

#define MSGPACK_NO_BOOST
#include <msgpack.hpp>

#include "fanpose/scene/frames.h"

namespace fanpose {

struct ResultChunk {
  std::vector<FrameResult> frames;
};

// The stored format: each struct is a MessagePack map with these keys, which the viewer reads too. A reader
// skips unknown keys, and keeps the default of a missing one. Renaming a key needs a new format and a
// migration.
namespace chunk_schema {

template <typename Type, typename Struct>
concept Is = std::same_as<std::remove_const_t<Type>, Struct>;

/// The value of a key that a finished chunk shares with a tracked one, but leaves empty.
using EmptyList = std::vector<int>;

void visit_fields(Is<Crop> auto& crop, auto visit) { visit("centre", crop.centre, "to_top", crop.to_top); }

void visit_fields(Is<BodyHypothesis> auto& body, auto visit) {
  visit("centre", body.centre, "up", body.up, "stature", body.stature);
}

void visit_fields(Is<PartObservation> auto& part, auto visit) {
  visit("candidates", part.candidates, "chosen", part.selected_index, "guess", part.guess);
}

void visit_fields(Is<ViewObservation> auto& view, auto visit) {
  visit("crop", view.crop, "parts", view.parts, "trust", view.reliability_weight, "timestamp_seconds",
        view.timestamp_seconds);
}

void visit_fields(Is<UnmatchedObservation> auto& unmatched, auto visit) {
  visit("view", unmatched.view, "seen", unmatched.observation);
}

void visit_fields(Is<SolverSummary> auto& solver, auto visit) {
  visit("energy", solver.energy, "lower_bound", solver.lower_bound, "certified", solver.certified,
        "solve_seconds", solver.solve_seconds);
}

void visit_person_fields(auto& person, auto& pose, auto visit, auto&... more) {
  visit("views", person.views, "pose", pose, "status", person.status, "proof", person.solver, "id", person.id,
        "graph_body", person.hypothesis, "prominence", person.visibility_score, "look", person.colors,
        more...);
}

void visit_fields(Is<PersonEstimate> auto& person, auto visit) {
  visit_person_fields(person, person.pose, visit, "support", person.support);
}

void visit_fields(Is<PersonResult> auto& person, auto visit) {
  visit_person_fields(person, person.pose_mm, visit, "uncertainty_mm", person.uncertainty_mm, "confidence",
                      person.confidence, "offsets_mm", person.offsets_mm);
}

void visit_fields(Is<TrackedFrame> auto& frame, auto visit) {
  visit("frame", frame.frame, "timestamp_seconds", frame.timestamp_seconds, "people", frame.people, "strays",
        frame.unmatched);
}

void visit_fields(Is<FrameResult> auto& frame, auto visit) {
  EmptyList empty;
  visit("frame", frame.frame, "people", frame.people, "strays", empty);
}

void visit_fields(Is<TrackedChunk> auto& chunk, auto visit) {
  visit("lead_in", chunk.lead_in, "frames", chunk.frames, "faults", chunk.read_errors);
}

void visit_fields(Is<ResultChunk> auto& chunk, auto visit) {
  EmptyList empty;
  visit("lead_in", empty, "frames", chunk.frames, "faults", empty);
}

struct AnyVisitor {
  void operator()(const auto&... /*fields*/) const {}
};

template <typename Type>
concept Stored = requires(Type value) { chunk_schema::visit_fields(value, AnyVisitor()); };

}  // namespace chunk_schema
}  // namespace fanpose

// msgpack's adaptors must return their argument.
// NOLINTBEGIN(bugprone-return-const-ref-from-parameter)
namespace msgpack {
MSGPACK_API_VERSION_NAMESPACE(MSGPACK_DEFAULT_API_NS) {
  namespace adaptor {

  template <typename Type>
  struct pack<Type, std::enable_if_t<fanpose::chunk_schema::Stored<Type>>> {
    template <typename Stream>
    packer<Stream>& operator()(packer<Stream>& out, const Type& value) const {
      fanpose::chunk_schema::visit_fields(value, [&](const auto&... items) {
        out.pack_map(sizeof...(items) / 2);
        (out.pack(items), ...);
      });
      return out;
    }
  };

  template <typename Type>
  struct convert<Type, std::enable_if_t<fanpose::chunk_schema::Stored<Type>>> {
    static void convert_entry(const object_kv&) {}
    static void convert_entry(const object_kv& entry, std::string_view key, auto& field, auto&... rest) {
      if (entry.key.as<std::string_view>() == key) {
        entry.val.convert(field);
      } else {
        convert_entry(entry, rest...);
      }
    }

    const msgpack::object& operator()(const msgpack::object& map, Type& value) const {
      if (map.type != type::MAP) throw type_error();
      for (const object_kv& entry : map.via.map)
        fanpose::chunk_schema::visit_fields(value, [&](auto&... items) { convert_entry(entry, items...); });
      return map;
    }
  };

  template <int Size>
  struct pack<Eigen::Matrix<double, Size, 1>> {
    template <typename Stream>
    packer<Stream>& operator()(packer<Stream>& out, const Eigen::Matrix<double, Size, 1>& vector) const {
      out.pack_array(Size);
      for (const double value : vector) out.pack(value);
      return out;
    }
  };

  template <int Size>
  struct convert<Eigen::Matrix<double, Size, 1>> {
    const msgpack::object& operator()(const msgpack::object& list,
                                      Eigen::Matrix<double, Size, 1>& vector) const {
      if (list.type != type::ARRAY || list.via.array.size != Size) throw type_error();
      for (int index = 0; index < Size; ++index) list.via.array.ptr[index].convert(vector[index]);
      return list;
    }
  };

  // Candidates are most of a chunk, so they are stored without keys.
  template <>
  struct pack<fanpose::Candidate> {
    template <typename Stream>
    packer<Stream>& operator()(packer<Stream>& out, const fanpose::Candidate& candidate) const {
      return out.pack(std::tie(candidate.pixel[0], candidate.pixel[1], candidate.score, candidate.is_mirrored,
                               candidate.cost, candidate.is_synthetic, candidate.limb_costs,
                               candidate.marginal));
    }
  };

  template <>
  struct convert<fanpose::Candidate> {
    const msgpack::object& operator()(const msgpack::object& list, fanpose::Candidate& candidate) const {
      if (list.type != type::ARRAY || list.via.array.size < 5) throw type_error();
      const msgpack::object* item = list.via.array.ptr;
      candidate = {{item[0].as<double>(), item[1].as<double>()},
                   item[2].as<double>(),
                   item[3].as<bool>(),
                   item[4].as<double>(),
                   list.via.array.size > 5 && item[5].as<bool>()};
      if (list.via.array.size > 6) item[6].convert(candidate.limb_costs);
      if (list.via.array.size > 7) item[7].convert(candidate.marginal);
      return list;
    }
  };

  template <>
  struct pack<fanpose::JointStatus> {
    template <typename Stream>
    packer<Stream>& operator()(packer<Stream>& out, fanpose::JointStatus status) const {
      return out.pack(fanpose::kStatusNames[static_cast<size_t>(status)]);
    }
  };

  template <>
  struct convert<fanpose::JointStatus> {
    const msgpack::object& operator()(const msgpack::object& name, fanpose::JointStatus& status) const {
      const auto* found = std::ranges::find(fanpose::kStatusNames, name.as<std::string_view>());
      if (found == fanpose::kStatusNames.end()) throw type_error();
      status = static_cast<fanpose::JointStatus>(found - fanpose::kStatusNames.begin());
      return name;
    }
  };

  }  // namespace adaptor
}  // MSGPACK_API_VERSION_NAMESPACE
}  // namespace msgpack
// NOLINTEND(bugprone-return-const-ref-from-parameter)
