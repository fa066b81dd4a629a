#include "fanpose/mrf/smooth/sum_product.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

// Vectors of a length that is unknown when compiling cannot be members.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fanpose/mrf/smooth/sum_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This must follow the two above.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace fanpose::mrf::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> kDoubles;
constexpr hn::ScalableTag<uint64_t> kBits;
constexpr size_t kLanes = hn::MaxLanes(kDoubles);
using Vector = hn::Vec<hn::ScalableTag<double>>;
using Lanes = std::array<double, kLanes>;

// Adding this to a small whole number leaves a double's biased exponent for it in the lowest bits.
constexpr double kExponentMagic = 0x1p52 + 1023;

HWY_INLINE Vector all(double value) { return hn::Set(kDoubles, value); }

/// Of a whole number up to 0. Far below, it is still large enough to keep products clear of slow subnormals.
HWY_INLINE Vector two_to(Vector power) {
  return hn::BitCast(kDoubles,
                     hn::ShiftLeft<52>(hn::BitCast(kBits, hn::Max(power, all(-400)) + all(kExponentMagic))));
}

HWY_INLINE Lanes lanes_of(Vector vector) {
  Lanes lanes;
  hn::StoreU(vector, kDoubles, lanes.data());
  return lanes;
}

/// This thread's, and aligned for any vector. Fresh pages for a long chain would cost as much as the pass.
void* scratch_memory(size_t bytes) {
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };
  static thread_local std::vector<Line> lines;
  if (lines.size() * sizeof(Line) < bytes) lines.resize(bytes / sizeof(Line) + 1);
  return lines.data();
}

/// Min-sum as a kind of weight.
struct alignas(sizeof(Vector)) Least {
  Vector cost;

  static HWY_INLINE Least zero() { return {all(kForbidden)}; }
  static HWY_INLINE Least of_label(Vector label_cost, Vector /*slope*/, double /*temperature*/) {
    return {label_cost};
  }
  [[nodiscard]] HWY_INLINE Least along(const Stage& stage, int arc) const {
    return {cost + all(stage.arcs[arc].cost)};
  }
  [[nodiscard]] HWY_INLINE Least times(const Least& other) const { return {cost + other.cost}; }
  [[nodiscard]] HWY_INLINE Least plus(const Least& other) const { return {hn::Min(cost, other.cost)}; }
  [[nodiscard]] HWY_INLINE Least normalised() const { return *this; }
  [[nodiscard]] HWY_INLINE Vector energy(double /*temperature*/) const { return cost; }
};

/// mantissa * 2^offset, with a mantissa of 1 or more, and perhaps the mantissa's derivative.
template <bool HasSlope>
struct alignas(sizeof(Vector)) Soft {
  struct Nothing {};
  Vector mantissa;
  Vector offset;
  [[no_unique_address]] std::conditional_t<HasSlope, Vector, Nothing> slope;

  static HWY_INLINE Soft of(Vector mantissa, Vector offset) {
    Soft weight;
    weight.mantissa = mantissa;
    weight.offset = offset;
    if constexpr (HasSlope) weight.slope = all(0);
    return weight;
  }
  static HWY_INLINE Soft zero() { return of(all(1), all(kLeastOffset)); }

  static HWY_INLINE Soft of_label(Vector cost, Vector cost_slope, double temperature) {
    const Vector power = hn::Max(cost * all(-std::numbers::log2e / temperature), all(kLeastOffset));
    Soft weight =
        of(hn::Exp(kDoubles, (power - hn::Floor(power)) * all(std::numbers::ln2)), hn::Floor(power));
    if constexpr (HasSlope) weight.slope = weight.mantissa * cost_slope * all(-1 / temperature);
    return weight;
  }

  [[nodiscard]] HWY_INLINE Soft scaled(Vector factor, Vector new_offset) const {
    Soft product = of(mantissa * factor, new_offset);
    if constexpr (HasSlope) product.slope = slope * factor;
    return product;
  }

  [[nodiscard]] HWY_INLINE Soft along(const Stage& stage, int arc) const {
    return scaled(all(stage.weights[arc].mantissa), offset + all(stage.weights[arc].offset));
  }

  [[nodiscard]] HWY_INLINE Soft times(const Soft& other) const {
    Soft product = scaled(other.mantissa, offset + other.offset);
    if constexpr (HasSlope) product.slope = hn::MulAdd(mantissa, other.slope, product.slope);
    return product;
  }

  [[nodiscard]] HWY_INLINE Soft plus(const Soft& other) const {
    const Vector larger = hn::Max(offset, other.offset);
    const Vector other_factor = two_to(other.offset - larger);
    Soft sum = scaled(two_to(offset - larger), larger);
    sum.mantissa = hn::MulAdd(other.mantissa, other_factor, sum.mantissa);
    if constexpr (HasSlope) sum.slope = hn::MulAdd(other.slope, other_factor, sum.slope);
    return sum;
  }

  /// With the mantissa's own exponent moved into the offset.
  [[nodiscard]] HWY_INLINE Soft normalised() const {
    const auto biased = hn::ShiftRight<52>(hn::BitCast(kBits, mantissa));
    const Vector exponent = hn::Or(hn::BitCast(kDoubles, biased), all(0x1p52)) - all(kExponentMagic);
    return scaled(hn::BitCast(kDoubles, hn::ShiftLeft<52>(hn::Set(kBits, 2046) - biased)), offset + exponent);
  }

  /// Or its derivative.
  [[nodiscard]] HWY_INLINE Vector share_of(const Soft& total) const {
    const Vector factor = two_to(offset - total.offset) / total.mantissa;
    if constexpr (HasSlope) return (slope - mantissa * total.slope / total.mantissa) * factor;
    return mantissa * factor;
  }

  [[nodiscard]] HWY_INLINE Vector energy(double temperature) const {
    const Vector logarithm = hn::MulAdd(offset, all(std::numbers::ln2), hn::Log(kDoubles, mantissa));
    return hn::IfThenElse(offset < all(kLeastOffset / 2), all(kForbidden), logarithm * all(-temperature));
  }
};

/// The forward and backward passes over as many chains as there are lanes.
template <typename Weight>
class Trellis {
 public:
  Trellis(std::span<const Chain> chains, const Pass& pass)
      : chains_(chains), stages_(chains[0].stages), pass_(pass) {
    size_t node_count = 1;
    for (const Stage* stage : stages_) {
      node_count += stage->node_count();
      slot_count_ += stage->label_count;
      widest_ = std::max({widest_, stage->node_count(), stage->label_count});
    }
    labels_ = static_cast<Weight*>(
        scratch_memory(sizeof(Weight) * (slot_count_ + node_count + 3 * static_cast<size_t>(widest_))));
    nodes_ = labels_ + slot_count_;
    nodes_end_ = nodes_ + node_count;
  }

  HWY_INLINE void run(std::span<double> energies) {
    for (size_t slot = 0; slot < slot_count_; ++slot)
      labels_[slot] =
          Weight::of_label(load(pass_.costs, slot),
                           pass_.slopes != nullptr ? load(pass_.slopes, slot) : all(0), pass_.temperature);
    forward();
    const Lanes totals =
        lanes_of(sum_of(nodes_end_ - stages_.back()->state_count(), nodes_end_).energy(pass_.temperature));
    std::copy_n(totals.begin(), energies.size(), energies.begin());
    if constexpr (!std::is_same_v<Weight, Least>) {
      if (pass_.marginals != nullptr) backward();
    }
  }

 private:
  static HWY_INLINE Weight one() { return Weight::of_label(all(0), all(0), 1); }

  // The standard algorithms are compiled for the baseline processor, and so must not handle vectors.
  static HWY_INLINE void fill(Weight* first, const Weight* end, const Weight& value) {
    while (first != end) *first++ = value;
  }

  static HWY_INLINE Weight sum_of(const Weight* first, const Weight* end) {
    Weight sum = *first;
    while (++first != end) sum = sum.plus(*first);
    return sum;
  }

  [[nodiscard]] HWY_INLINE Vector load(const double* slots, size_t slot) const {
    Lanes lanes;
    for (size_t lane = 0; lane < kLanes; ++lane)
      lanes[lane] = slots[chains_[std::min(lane, chains_.size() - 1)].first_slot + slot];
    return hn::LoadU(kDoubles, lanes.data());
  }

  HWY_INLINE void forward() {
    nodes_[0] = one();
    Weight* nodes = nodes_ + 1;
    const Weight* labels = labels_;
    for (const Stage* stage : stages_) {
      const Stage::Arc* arcs = stage->arcs.data();
      for (int node = 0, arc = 0, count = stage->node_count(); node < count; ++node) {
        const int end = stage->arc_ends[node];
        Weight sum = arc < end ? nodes[arcs[arc].from].along(*stage, arc) : Weight::zero();
        for (++arc; arc < end; ++arc) sum = sum.plus(nodes[arcs[arc].from].along(*stage, arc));
        arc = end;
        nodes[node] = node < stage->pool_count ? sum : sum.times(labels[stage->labels[node]]).normalised();
      }
      nodes += stage->node_count();
      labels += stage->label_count;
    }
  }

  HWY_INLINE void backward() {
    // The weight of all ways on from each node, indexed as the arcs index the nodes.
    Weight* onward = nodes_end_ + widest_;
    Weight* sums = onward + widest_;
    const Weight* nodes = nodes_end_;
    size_t slot = slot_count_;
    fill(onward - widest_, onward, one());
    for (size_t index = stages_.size(); index-- > 0;) {
      const Stage& stage = *stages_[index];
      nodes -= stage.node_count();
      slot -= stage.label_count;
      for (int state = 0; state < stage.state_count(); ++state)
        onward[stage.pool_count + state] = onward[state - stage.state_count()];
      fill(onward - (index > 0 ? stages_[index - 1]->state_count() : 1), onward + stage.pool_count,
           Weight::zero());
      fill(sums, sums + stage.label_count, Weight::zero());
      const Stage::Arc* arcs = stage.arcs.data();
      for (int node = stage.node_count(); node-- > 0;) {
        Weight rest = onward[node];
        if (node >= stage.pool_count) {
          const int label = stage.labels[node];
          sums[label] = sums[label].plus(nodes[node].times(rest));
          rest = rest.times(labels_[slot + label]).normalised();
        }
        for (int arc = node > 0 ? stage.arc_ends[node - 1] : 0, end = stage.arc_ends[node]; arc < end; ++arc)
          onward[arcs[arc].from] = onward[arcs[arc].from].plus(rest.along(stage, arc));
      }
      const Weight total = sum_of(sums, sums + stage.label_count);
      for (int label = 0; label < stage.label_count; ++label) {
        const Lanes shares = lanes_of(sums[label].share_of(total));
        for (size_t lane = 0; lane < chains_.size(); ++lane)
          pass_.marginals[chains_[lane].first_slot + slot + label] = shares[lane];
      }
    }
  }

  std::span<const Chain> chains_;
  std::span<const Stage* const> stages_;
  const Pass& pass_;
  size_t slot_count_ = 0;
  int widest_ = 1;
  Weight* labels_;
  Weight* nodes_;  ///< the weight of all ways to each node
  Weight* nodes_end_;
};

void vector_sum_product(std::span<const Chain> chains, const Pass& pass, std::span<double> energies) {
  for (size_t first = 0; first < chains.size(); first += kLanes) {
    const size_t count = std::min(kLanes, chains.size() - first);
    if (pass.temperature == 0) {
      Trellis<Least>(chains.subspan(first, count), pass).run(energies.subspan(first, count));
    } else if (pass.slopes == nullptr) {
      Trellis<Soft<false>>(chains.subspan(first, count), pass).run(energies.subspan(first, count));
    } else {
      Trellis<Soft<true>>(chains.subspan(first, count), pass).run(energies.subspan(first, count));
    }
  }
}

}  // namespace fanpose::mrf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fanpose::mrf {

HWY_EXPORT(vector_sum_product);

void sum_product(std::span<const Chain> chains, const Pass& pass, std::span<double> energies) {
  HWY_DYNAMIC_DISPATCH(vector_sum_product)(chains, pass, energies);
}

}  // namespace fanpose::mrf
#endif
