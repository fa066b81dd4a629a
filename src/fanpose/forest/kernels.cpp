#include "fanpose/forest/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fanpose/forest/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fanpose::forest::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<int32_t, 16>;
using Ints = hn::Vec<Tag>;

/// There is no gather of bytes, so a word is read at each. The border is a cell wider than any probe reaches.
HWY_INLINE Ints gather_bytes(const uint8_t* bytes, Ints offsets, Ints mask) {
  return hn::And(hn::GatherOffset(Tag(), reinterpret_cast<const int32_t*>(bytes), offsets), mask);
}

template <int Shift, int Bits>
HWY_INLINE Ints field_of(Ints words) {
  return hn::And(hn::ShiftRight<Shift>(words), hn::Set(Tag(), (1 << Bits) - 1));
}

/// One level down; a leaf stays where it is. Says whether all are leaves.
HWY_INLINE bool step_down(const int32_t* words, const uint8_t* bytes, int row_bytes, const int32_t* places,
                          int32_t* nodes) {
  constexpr int kBits = Node::kOffsetBits;
  const Tag tag;
  const Ints node = hn::LoadU(tag, nodes);
  const Ints test = hn::GatherIndex(tag, words, hn::Add(node, node));
  const auto is_leaf = hn::Lt(test, hn::Zero(tag));
  if (hn::AllTrue(tag, is_leaf)) return true;
  const Ints link = hn::GatherIndex(tag, words + 1, hn::Add(node, node));
  const Ints origin = hn::Add(hn::Add(hn::LoadU(tag, places), field_of<Node::kChannelShift, 4>(test)),
                              hn::Set(tag, -Node::kOffsetBias * (row_bytes + kChannels)));
  const Ints row = hn::Set(tag, row_bytes);
  const Ints first =
      hn::Add(hn::ShiftLeft<4>(field_of<0, kBits>(test)), hn::Mul(row, field_of<kBits, kBits>(test)));
  const Ints second = hn::Add(hn::ShiftLeft<4>(field_of<2 * kBits, kBits>(test)),
                              hn::Mul(row, field_of<3 * kBits, kBits>(test)));
  const Ints byte = hn::Set(tag, 255);
  const Ints second_mask = hn::IfThenElseZero(hn::Lt(test, hn::Set(tag, 1 << Node::kSingleShift)), byte);
  const Ints value =
      hn::Sub(gather_bytes(bytes, hn::IfThenZeroElse(is_leaf, hn::Add(origin, first)), byte),
              gather_bytes(bytes, hn::IfThenZeroElse(is_leaf, hn::Add(origin, second)), second_mask));
  const auto is_above =
      hn::Gt(hn::Add(value, hn::Set(tag, Node::kThresholdBias)), field_of<0, Node::kThresholdBits>(link));
  hn::StoreU(
      hn::IfThenElse(is_leaf, node,
                     hn::Sub(hn::ShiftRight<Node::kThresholdBits>(link), hn::VecFromMask(tag, is_above))),
      tag, nodes);
  return false;
}

void vector_descend(const Node* nodes, const uint8_t* bytes, int row_bytes, std::span<int32_t> places) {
  static_assert(kChannels == 1 << 4);
  // A block's vectors go down together, so that one's gathers need not wait for another's.
  for (size_t start = 0; start < places.size(); start += kBlock) {
    std::array<int32_t, kBlock> reached{};
    for (bool are_leaves = false; !are_leaves;) {
      are_leaves = true;
      for (size_t lane = 0; lane < kBlock; lane += hn::Lanes(Tag()))
        are_leaves &= step_down(&nodes->test, bytes, row_bytes, &places[start + lane], &reached[lane]);
    }
    for (size_t lane = 0; lane < kBlock; ++lane) places[start + lane] = nodes[reached[lane]].link;
  }
}

void vector_count_above(const Trials& trials, const uint8_t* cell, Trials::Row& counts) {
  const Tag tag;
  for (size_t trial = 0; trial < Trials::kCount; trial += hn::Lanes(tag)) {
    const Ints value = hn::Sub(gather_bytes(cell, hn::LoadU(tag, &trials.first[trial]), hn::Set(tag, 255)),
                               gather_bytes(cell, hn::LoadU(tag, &trials.second[trial]),
                                            hn::LoadU(tag, &trials.second_mask[trial])));
    const Ints is_above = hn::VecFromMask(tag, hn::Gt(value, hn::LoadU(tag, &trials.threshold[trial])));
    hn::StoreU(hn::Sub(hn::LoadU(tag, &counts[trial]), is_above), tag, &counts[trial]);
  }
}

}  // namespace fanpose::forest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fanpose::forest {

HWY_EXPORT(vector_descend);
HWY_EXPORT(vector_count_above);

void descend(const Node* nodes, const uint8_t* bytes, int row_bytes, std::span<int32_t> places) {
  HWY_DYNAMIC_DISPATCH(vector_descend)(nodes, bytes, row_bytes, places);
}

void count_above(const Trials& trials, const uint8_t* cell, Trials::Row& counts) {
  HWY_DYNAMIC_DISPATCH(vector_count_above)(trials, cell, counts);
}

}  // namespace fanpose::forest
#endif
