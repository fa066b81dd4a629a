#include "fanpose/base/text_stream.h"

#include <archive.h>

#include "fanpose/base/error.h"

namespace fanpose {
namespace {

constexpr std::string_view kCannotUnpack = "is damaged or cut short, and cannot be unpacked";

}  // namespace

TextStream::TextStream(fs::path file, uintmax_t max_bytes)
    : file_(std::move(file)), max_bytes_(max_bytes), reader_(archive_read_new(), archive_read_free) {
  constexpr size_t kBlockBytes = 64 << 10;
  checked_size(file_, max_bytes);
  archive_read_support_filter_gzip(reader_.get());
  archive_read_support_filter_xz(reader_.get());
  archive_read_support_format_raw(reader_.get());
  archive_read_support_format_empty(reader_.get());
  archive_entry* entry = nullptr;
  int status = archive_read_open_filename(reader_.get(), file_.c_str(), kBlockBytes);
  if (status == ARCHIVE_OK) status = archive_read_next_header(reader_.get(), &entry);
  if (status < ARCHIVE_OK)
    throw InputError(
        file_, archive_errno(reader_.get()) == EACCES ? "cannot be read: Permission denied" : kCannotUnpack);
  has_ended_ = status == ARCHIVE_EOF;
}

std::string_view TextStream::read(size_t bytes) {
  buffer_.erase(0, returned_bytes_);
  if (!has_ended_) {
    const size_t kept = buffer_.size();
    buffer_.resize(kept + bytes);
    const la_ssize_t count = archive_read_data(reader_.get(), &buffer_[kept], bytes);
    if (count < 0) throw InputError(file_, kCannotUnpack);
    buffer_.resize(kept + count);
    has_ended_ = static_cast<size_t>(count) < bytes;
    if (bytes_read_ == 0) buffer_ = as_text(std::move(buffer_), file_);
    bytes_read_ += count;
    if (bytes_read_ > max_bytes_)
      throw InputError(file_, fmt::format("unpacks to over the limit of {} MB", max_bytes_ >> 20));
  }
  const size_t last_blank = has_ended_ ? std::string::npos : buffer_.find_last_of(" \t\r\n");
  returned_bytes_ = last_blank == std::string::npos ? buffer_.size() : last_blank + 1;
  return {buffer_.data(), returned_bytes_};
}

}  // namespace fanpose
