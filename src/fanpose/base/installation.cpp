#include "fanpose/base/installation.h"

#include <cstdlib>
#include <stdexcept>

#include <dlfcn.h>
#include <fmt/format.h>

namespace fanpose {

std::filesystem::path library_folder() {
  static const std::filesystem::path folder = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&library_folder), &library);
    return std::filesystem::canonical(library.dli_fname).parent_path();
  }();
  return folder;
}

std::filesystem::path get_data_directory() {
  // In a build folder, that is a link into the checkout.
  return std::filesystem::weakly_canonical(library_folder() / "../../share/fanpose/configs").parent_path();
}

std::filesystem::path cache_folder() {
  for (const auto& [variable, below] :
       {std::pair("FANPOSE_CACHE", ""), {"XDG_CACHE_HOME", "fanpose"}, {"HOME", ".cache/fanpose"}}) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != 0)
      return std::filesystem::absolute(folder) / below;
  }
  return std::filesystem::absolute(".fanpose-cache");
}

void* load_symbol(const std::filesystem::path& module, const char* symbol) {
  void* loaded = dlopen(module.c_str(), RTLD_LAZY);
  void* address = loaded != nullptr ? dlsym(loaded, symbol) : nullptr;
  if (address == nullptr)
    throw std::runtime_error(fmt::format("fanpose is not fully installed: {}", dlerror()));
  return address;
}

}  // namespace fanpose
