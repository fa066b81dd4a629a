#include "fanpose/io/models/forest_file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <zlib.h>

#include "fanpose/base/error.h"

namespace fanpose {
namespace {

// After this mark and the size of the rest comes one zlib stream, which has a checksum. It holds lists, each
// a 32-bit count and then its items as they lie in memory: whether the forest is grey, the odds with the
// centre's last, and each tree's nodes and leaves.
constexpr std::string_view kForestMark = "fanpose forest 1\n";
constexpr uint32_t kMaxForestBytes = 1 << 30;
static_assert(std::endian::native == std::endian::little && sizeof(forest::Node) == 8 &&
              sizeof(forest::Leaf) == 20);

template <typename Item>
void put_list(std::string& bytes, const std::vector<Item>& items) {
  const auto count = static_cast<uint32_t>(items.size());
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
  bytes.append(reinterpret_cast<const char*>(items.data()), count * sizeof(Item));
}

/// Empty, and so is `bytes` then, if they end too soon.
template <typename Item>
std::vector<Item> take_list(std::string_view& bytes) {
  uint32_t count = 0;
  if (bytes.size() >= sizeof count) std::memcpy(&count, bytes.data(), sizeof count);
  const size_t size = sizeof count + size_t{count} * sizeof(Item);
  std::vector<Item> items(size <= bytes.size() ? count : 0);
  if (!items.empty())
    std::memcpy(static_cast<void*>(items.data()), bytes.data() + sizeof count, size - sizeof count);
  bytes.remove_prefix(std::min(size, bytes.size()));
  return items;
}

/// Empty if the stream is damaged.
std::string inflated(std::string_view packed) {
  // No stream grows more than this.
  constexpr size_t kMaxRatio = 1100;
  const std::vector<uint32_t> size = take_list<uint32_t>(packed);
  if (size.size() != 1 || size[0] > std::min<size_t>(kMaxForestBytes, kMaxRatio * packed.size())) return {};
  std::string bytes(size[0], 0);
  uLongf length = bytes.size();
  const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  return status == Z_OK ? bytes : std::string();
}

}  // namespace

forest::Forest read_forest(const fs::path& file, int targets) {
  const std::string packed = read_bytes(file, kMaxForestBytes);
  const std::string all =
      packed.starts_with(kForestMark) ? inflated(std::string_view(packed).substr(kForestMark.size())) : "";
  std::string_view bytes = all;
  forest::Forest forest{.is_grey = take_list<uint8_t>(bytes) == std::vector<uint8_t>{1}};
  forest.odds = take_list<forest::Odds>(bytes);
  bool is_sound = std::ranges::all_of(
      forest.odds, [](const forest::Odds& odds) { return std::isfinite(odds.slope + odds.bias); });
  while (is_sound && !bytes.empty()) {
    forest.trees.push_back({take_list<forest::Node>(bytes), take_list<forest::Leaf>(bytes)});
    is_sound = forest.trees.back().is_sound(static_cast<int>(forest.odds.size()) - 1);
  }
  if (!is_sound || forest.trees.empty())
    throw InputError(file, "is damaged; copy the model again, or train it again");
  if (std::ssize(forest.odds) != targets + 1)
    throw InputError(file, "was trained for another skeleton; leave the model's own in place");
  forest.centre_odds = forest.odds.back();
  forest.odds.pop_back();
  return forest;
}

std::string format_forest(const forest::Forest& forest) {
  std::string bytes;
  put_list(bytes, std::vector<uint8_t>{forest.is_grey});
  std::vector<forest::Odds> odds = forest.odds;
  odds.push_back(forest.centre_odds);
  put_list(bytes, odds);
  for (const forest::Tree& tree : forest.trees) {
    put_list(bytes, tree.nodes);
    put_list(bytes, tree.leaves);
  }
  uLongf length = compressBound(bytes.size());
  std::string packed(length, 0);
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size()) != Z_OK)
    throw std::bad_alloc();
  std::string file(kForestMark);
  put_list(file, std::vector{static_cast<uint32_t>(bytes.size())});
  return file.append(packed, 0, length);
}

}  // namespace fanpose
