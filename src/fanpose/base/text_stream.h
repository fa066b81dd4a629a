#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "fanpose/base/files.h"

struct archive;

namespace fanpose {

/// A text file, plain or compressed with xz or gzip, a stretch at a time. Faults are InputErrors.
class TextStream {
 public:
  /// The limit holds for the unpacked text.
  TextStream(fs::path file, uintmax_t max_bytes);

  /// About that many bytes, cut at white space; empty at the end. They last until the next call.
  std::string_view read(size_t bytes);

 private:
  fs::path file_;
  uintmax_t max_bytes_;
  uintmax_t bytes_read_ = 0;
  std::unique_ptr<archive, int (*)(archive*)> reader_;
  bool has_ended_ = false;
  std::string buffer_;
  size_t returned_bytes_ = 0;
};

}  // namespace fanpose
