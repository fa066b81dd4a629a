find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy>=1.0)
pkg_check_modules(matio REQUIRED IMPORTED_TARGET matio)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

include(cmake/opencv.cmake)
fanpose_find_opencv(core imgproc imgcodecs)

find_package(OpenVINO REQUIRED COMPONENTS Runtime HINTS ${PROJECT_SOURCE_DIR}/external/openvino/cmake)

# A process can hold only one libtbb.so.12. OpenVINO's is the newer, so it serves OpenCV and us as well.
find_package(TBB REQUIRED HINTS ${OpenVINO_DIR})
