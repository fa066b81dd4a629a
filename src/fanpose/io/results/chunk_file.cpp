#include "fanpose/io/results/chunk_file.h"

#include <algorithm>

#include "fanpose/base/error.h"
#include "fanpose/io/results/chunk_schema.h"

namespace fanpose {
namespace {

constexpr std::string_view kChunkRemedy = "run fanpose detect again";

void write_msgpack(const fs::path& file, const auto& value) {
  msgpack::sbuffer bytes;
  msgpack::pack(bytes, value);
  replace_file(file, {bytes.data(), bytes.size()});
}

template <typename Chunk>
Chunk read_msgpack(const fs::path& file) {
  const std::string bytes = read_bytes(file, kMaxLargeFileBytes);
  // The longest array is a chunk's frames. The limits keep a damaged length from allocating all memory.
  const msgpack::unpack_limit limits(std::min<size_t>(bytes.size(), 1 << 20), 64, bytes.size(), bytes.size(),
                                     0, 16);
  Chunk chunk;
  try {
    msgpack::unpack(
        bytes.data(), bytes.size(), [](msgpack::type::object_type, size_t, void*) { return true; }, nullptr,
        limits)
        .get()
        .convert(chunk);
  } catch (const msgpack::type_error&) {
    throw InputError(file, fmt::format("is damaged: a value has the wrong type; {}", kChunkRemedy));
  } catch (const msgpack::unpack_error& error) {
    throw InputError(file, fmt::format("is damaged: {}; {}", error.what(), kChunkRemedy));
  }
  if (chunk.frames.empty())
    throw InputError(file, fmt::format("is damaged: it has no frames; {}", kChunkRemedy));
  return chunk;
}

/// Checks the sizes and indices of one frame, which the rest of the program relies on.
struct FrameValidator {
  const fs::path& file;
  const ChunkShape& shape;
  FrameNumber frame;

  [[noreturn]] void throw_error(const std::string& cause) const {
    throw InputError(file, fmt::format("frame {}: {}; {}", frame, cause, kChunkRemedy));
  }

  void check_count(std::string_view items, size_t actual, size_t expected) const {
    if (actual != expected)
      throw_error(fmt::format("person has {} {}, expected {}", actual, items, expected));
  }

  void check_index(std::string_view name, int index, size_t count) const {
    if (index < 0 || static_cast<size_t>(index) >= count)
      throw_error(fmt::format("{} {} is out of range", name, index));
  }

  void check_view(const ViewObservation& view) const {
    check_count("parts in a view", view.parts.size(), shape.joint_count);
    for (const PartObservation& part : view.parts) {
      if (part.selected_index)
        check_index("selected candidate", *part.selected_index, part.candidates.size());
    }
  }

  void check_person(const auto& person, const Pose& pose) const {
    check_index("person id", person.id, SIZE_MAX);
    check_count("views", person.views.size(), shape.view_count);
    check_count("joints", pose.size(), shape.joint_count);
    check_count("joint statuses", person.status.size(), shape.joint_count);
    for (const ViewObservation& view : person.views) check_view(view);
  }
};

}  // namespace

void ChunkOrderCheck::add_chunk(const fs::path& file, FrameNumber first_frame, FrameNumber last_frame) {
  if (last_frame_ && first_frame <= *last_frame_)
    throw InputError(file, fmt::format("starts at frame {}, but the chunk before it ends at frame {}, so one "
                                       "of them has another chunk's name; {}",
                                       first_frame, *last_frame_, kChunkRemedy));
  last_frame_ = last_frame;
}

void write_tracked_chunk(const fs::path& file, const TrackedChunk& chunk) { write_msgpack(file, chunk); }

TrackedChunk read_tracked_chunk(const fs::path& file, const ChunkShape& shape) {
  auto chunk = read_msgpack<TrackedChunk>(file);
  for (const std::vector<TrackedFrame>* frames : {&chunk.lead_in, &chunk.frames}) {
    for (const TrackedFrame& frame : *frames) {
      const FrameValidator validator{file, shape, frame.frame};
      for (const PersonEstimate& person : frame.people) validator.check_person(person, person.pose);
      for (const auto& [view, observation] : frame.unmatched) {
        validator.check_index("view", view, shape.view_count);
        validator.check_view(observation);
      }
    }
  }
  return chunk;
}

void write_result_chunk(const fs::path& file, std::vector<FrameResult> frames) {
  write_msgpack(file, ResultChunk{std::move(frames)});
}

std::vector<FrameResult> read_result_chunk(const fs::path& file, const ChunkShape& shape) {
  std::vector<FrameResult> frames = read_msgpack<ResultChunk>(file).frames;
  for (const FrameResult& frame : frames) {
    const FrameValidator validator{file, shape, frame.frame};
    for (const PersonResult& person : frame.people) {
      validator.check_person(person, person.pose_mm);
      if (!person.offsets_mm.empty())
        validator.check_count("joint offsets", person.offsets_mm.size(), shape.joint_count);
      if (!person.confidence.empty())
        validator.check_count("confidences", person.confidence.size(), shape.joint_count);
      validator.check_count("uncertainties", person.uncertainty_mm.size(), person.confidence.size());
    }
  }
  return frames;
}

}  // namespace fanpose
