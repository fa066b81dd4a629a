#pragma once

#include <filesystem>

namespace fanpose {

// Everything is found from where the library lies, so a build folder, a package and a wheel all work wherever
// they are put.

/// PREFIX/lib/fanpose, which holds the library, its modules and the report's page.
std::filesystem::path library_folder();

/// PREFIX/share/fanpose, which holds the configs and models that come with fanpose.
std::filesystem::path get_data_directory();

/// FANPOSE_CACHE, or else fanpose in the user's cache folder. It need not exist.
std::filesystem::path cache_folder();

/// Loads a module for good, and returns the address of one of its symbols.
void* load_symbol(const std::filesystem::path& module, const char* symbol);

}  // namespace fanpose
