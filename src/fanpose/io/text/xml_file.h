#pragma once

#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "fanpose/base/files.h"

namespace fanpose {

/// With every element's and attribute's name in lower case. Throws InputError, with the line, if it is not
/// XML.
pugi::xml_document read_xml(const fs::path& file);

}  // namespace fanpose
