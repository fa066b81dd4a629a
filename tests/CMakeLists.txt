find_package(GTest REQUIRED)
fanpose_find_opencv(calib3d)
include(GoogleTest)

# The tests spend their time in the libraries, and their own code takes longer to optimise than to run.
add_compile_options(-O1)

add_library(test_support STATIC
  support/files.cpp support/keypoints.cpp support/random_scene.cpp support/rig_formats.cpp support/scene.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE FANPOSE_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC
  fanpose::fanpose
  GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json opencv::calib3d opencv::imgproc)

foreach(layer base parallel mrf forest plot geometry timing body detection association estimation calibration
    tracking refinement io evaluation render report training pipeline cli)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  add_executable(${layer}_test ${sources})
  set_target_properties(${layer}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${layer}_test PRIVATE test_support)
  gtest_discover_tests(${layer}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()

add_executable(score_scenes scenes/score_scenes.cpp)
target_link_libraries(score_scenes PRIVATE test_support)

find_library(GLPK glpk REQUIRED)
target_link_libraries(mrf_test PRIVATE PkgConfig::highway ${GLPK})
target_link_libraries(forest_test PRIVATE PkgConfig::highway)
target_link_libraries(cli_test PRIVATE PkgConfig::matio)
target_compile_definitions(cli_test PRIVATE FANPOSE_PROGRAM="$<TARGET_FILE:fanpose>")
add_dependencies(cli_test fanpose)

add_test(NAME Report.InChromium WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh -c
  "test -x /usr/bin/chromium -a -d node_modules/playwright-core || exit 77; node tests/viewer/report.test.js \"$0\""
  $<TARGET_FILE:fanpose>)
set_tests_properties(Report.InChromium PROPERTIES SKIP_RETURN_CODE 77)

if(FANPOSE_PYTHON)
  add_test(NAME Python.Module COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    FANPOSE=$<TARGET_FILE:fanpose> ${Python_EXECUTABLE} -B -m pytest -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
endif()
