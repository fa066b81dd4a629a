#pragma once

#include "fanpose/base/files.h"
#include "fanpose/body/network_card.h"

namespace fanpose {

/// A card that names no person detector gets `usual_person_detector`. A joint that it cannot make stays
/// missing.
NetworkCard read_network_card(const fs::path& file, const Skeleton& skeleton,
                              const fs::path& usual_person_detector);

}  // namespace fanpose
