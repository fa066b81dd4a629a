#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "fanpose/io/results/result_directory.h"

namespace fanpose {

std::string base64(std::string_view bytes);

/// Whether set-up has built the page's scripts.
bool has_viewer();

/// Makes a stored chunk loadable by the page.
void write_report_chunk(const ResultDirectory& results, size_t chunk, const ResultDirectory& output);

/// Writes the page and its scripts. `variable` is the name by which it finds the data.
void write_report_page(const ResultDirectory& results, std::string_view variable, const nlohmann::json& data);

}  // namespace fanpose
