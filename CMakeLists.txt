cmake_minimum_required(VERSION 4.4)
project(fanpose VERSION 0.1.0 LANGUAGES CXX)

# Clang is accepted for the fuzzer, with GCC 16's standard library.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "fanpose needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH "$ORIGIN")

# The build folder is laid out like an installation, with the checkout as its shared files.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/fanpose)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fanpose)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/share/fanpose/configs SYMBOLIC)
file(CREATE_LINK bin/fanpose ${PROJECT_BINARY_DIR}/fanpose SYMBOLIC)

# Without fused multiply-adds, every vector width rounds alike and so finds the same labels.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
  -fno-semantic-interposition)
add_compile_definitions(FANPOSE_VERSION="${PROJECT_VERSION}")

include(cmake/dependencies.cmake)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  include(cmake/runtime.cmake)
endif()

set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:include>)

# One layer of the program: fanpose_layer(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes fanpose::NAME.
function(fanpose_layer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(fanpose_${name} STATIC ${ARG_SOURCES})
  add_library(fanpose::${name} ALIAS fanpose_${name})
  set_target_properties(fanpose_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY fanpose_objects $<TARGET_OBJECTS:fanpose_${name}>)
  target_compile_features(fanpose_${name} PUBLIC cxx_std_23)
  target_include_directories(fanpose_${name} PUBLIC ${headers})
  target_link_libraries(fanpose_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

foreach(layer base parallel mrf forest plot geometry timing body scene detection association estimation calibration
    tracking refinement io evaluation render report training pipeline)
  add_subdirectory(src/fanpose/${layer})
endforeach()

# All layers as one shared library, for the commands, the Python module, the tests and other programs.
get_property(objects GLOBAL PROPERTY fanpose_objects)
add_library(fanpose_shared SHARED ${objects})
add_library(fanpose::fanpose ALIAS fanpose_shared)
set_target_properties(fanpose_shared PROPERTIES OUTPUT_NAME fanpose EXPORT_NAME fanpose)
target_compile_features(fanpose_shared PUBLIC cxx_std_23)
target_include_directories(fanpose_shared PUBLIC ${headers})
target_link_libraries(fanpose_shared
  PUBLIC Eigen3::Eigen fmt::fmt opencv::core PkgConfig::yaml
  PRIVATE $<BUILD_INTERFACE:fanpose::pipeline>)
target_link_options(fanpose_shared PRIVATE LINKER:-Bsymbolic-functions)
add_dependencies(fanpose_shared fanpose_ceres fanpose_image_codecs)

foreach(part cli examples viewer)
  add_subdirectory(src/${part})
endforeach()
option(FANPOSE_PYTHON "Build the Python module, which needs pybind11" OFF)
if(FANPOSE_PYTHON)
  add_subdirectory(src/python)
endif()
include(cmake/install.cmake)

option(BUILD_TESTING "Build the tests" ON)
option(FANPOSE_FUZZ "Build the fuzzer instead, which needs clang" OFF)
if(FANPOSE_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
