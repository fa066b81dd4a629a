# What is installed, and the packages of it. The build folder has the same layout; see base/installation.h.
set(libraries lib/fanpose)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)

install(TARGETS fanpose DESTINATION bin)
install(TARGETS fanpose_shared EXPORT detection DESTINATION ${libraries})
install(TARGETS fanpose_ceres fanpose_commands fanpose_image_codecs DESTINATION ${libraries})
install(DIRECTORY ${PROJECT_BINARY_DIR}/${libraries}/viewer DESTINATION ${libraries} OPTIONAL)
install(DIRECTORY configs models DESTINATION share/fanpose)
install(DIRECTORY data/sample DESTINATION share/fanpose/data)
install(PROGRAMS tools/slurm-detect DESTINATION share/fanpose/tools)
install(DIRECTORY docs DESTINATION share/doc/fanpose)
install(FILES LICENSE README.md DESTINATION share/doc/fanpose)

# Of OpenVINO, only what runs ONNX and TFLite on a processor.
cmake_path(GET OpenVINO_DIR PARENT_PATH openvino)
install(DIRECTORY ${openvino}/libs/ DESTINATION ${libraries} FILES_MATCHING
  REGEX "/lib(openvino|openvino_(intel|arm)_cpu_plugin|openvino_(ir|onnx|tensorflow_lite)_frontend)\\.so"
  REGEX "/lib(hwloc|tbb|tbbbind_2_5|tbbmalloc)\\.so")
file(GLOB openvino_licences ${openvino}-*.dist-info/licenses)
install(DIRECTORY ${openvino_licences}/ DESTINATION share/doc/fanpose/openvino)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package lib/cmake/fanpose)
install(TARGETS fanpose_base fanpose_mrf EXPORT solver DESTINATION ${libraries})
install(DIRECTORY src/fanpose DESTINATION include FILES_MATCHING PATTERN *.h)
install(EXPORT solver NAMESPACE fanpose:: DESTINATION ${package})
install(EXPORT detection NAMESPACE fanpose:: DESTINATION ${package})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(fanposeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/fanposeConfig.cmake cmake/opencv.cmake ${PROJECT_BINARY_DIR}/fanposeConfigVersion.cmake
  DESTINATION ${package})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The fanpose project")
set(CPACK_PACKAGE_DESCRIPTION "Finds 3D human poses in calibrated camera views, each with a proof.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
include(CPack)
