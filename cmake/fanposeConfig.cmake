# find_package(fanpose) gives the solver, fanpose::mrf. With COMPONENTS detection it also gives
# fanpose::fanpose, which is everything and needs the headers of Eigen and OpenCV.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(archive REQUIRED QUIET IMPORTED_TARGET libarchive)
pkg_check_modules(highway REQUIRED QUIET IMPORTED_TARGET libhwy)
include(${CMAKE_CURRENT_LIST_DIR}/solver.cmake)

if(detection IN_LIST fanpose_FIND_COMPONENTS)
  find_dependency(Eigen3 NO_MODULE)
  pkg_check_modules(yaml REQUIRED QUIET IMPORTED_TARGET yaml-cpp)
  include(${CMAKE_CURRENT_LIST_DIR}/opencv.cmake)
  fanpose_find_opencv(core)
  include(${CMAKE_CURRENT_LIST_DIR}/detection.cmake)
endif()
