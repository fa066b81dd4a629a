#pragma once

#include <bit>
#include <string>
#include <type_traits>

namespace fanpose {

static_assert(std::endian::native == std::endian::little);

/// The bytes of numbers, one after another.
template <typename... Numbers>
  requires(std::is_arithmetic_v<Numbers> && ...)
std::string bytes_of(Numbers... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return bytes;
}

inline std::string padded(std::string bytes, size_t multiple, char filler) {
  bytes.resize((bytes.size() + multiple - 1) / multiple * multiple, filler);
  return bytes;
}

}  // namespace fanpose
