#include "fanpose/io/text/xml_file.h"

#include <algorithm>

#include "fanpose/base/error.h"
#include "fanpose/base/text.h"

namespace fanpose {

pugi::xml_document read_xml(const fs::path& file) {
  const std::string bytes = read_bytes(file, kMaxSmallFileBytes);
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result) {
    const std::string_view before = std::string_view(bytes).substr(0, result.offset);
    throw InputError(file, std::ranges::count(before, '\n') + 1,
                     fmt::format("is not valid XML: {}", result.description()));
  }
  document.find_node([](pugi::xml_node node) {
    node.set_name(to_lower(node.name()).c_str());
    for (pugi::xml_attribute attribute : node.attributes())
      attribute.set_name(to_lower(attribute.name()).c_str());
    return false;
  });
  return document;
}

}  // namespace fanpose
